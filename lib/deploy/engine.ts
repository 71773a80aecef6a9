import type { ChildProcesses, ProcessOptions, ProcessResult } from "../io/child-processes";
import { displayPath } from "../io/files";
import { parseJson } from "../io/json";
import { createSecretFile, type SecretFile } from "../io/secret-file";
import { recordOf, type Values } from "../model/values";
import { shellWord } from "../support/shell-word";
import { explainFailure, isRefusedByPreventDestroy, type FailedCommand } from "./engine-failures";
import { Failure, Refusal } from "./errors";
import { deleteUnprotectedCopy, withUnprotectedCopy } from "./unprotected-copy";

export interface EngineOptions {
  /** `terraform`, `tofu` or the path of one. */
  readonly program: string;
  readonly processes: ChildProcesses;
  readonly color: boolean;
  /** The user's options for `plan`. */
  readonly planOptions: readonly string[];
}

export interface Plan {
  readonly hasChanges: boolean;
  /** The plan as the engine shows it to people. */
  readonly text: string;
  /** The output of `show -json`, which holds secrets. */
  readonly json: string;
  readonly file: SecretFile;
  /** The engine's error, when our protection refused the plan. It was then made from a copy, and is never applied. */
  readonly refusal?: string;
}

const HAS_CHANGES = 2;
const ALSO_FOR_APPLY = /^--?(lock|lock-timeout|parallelism|no-color|compact-warnings)(=|$)/;

/** Terraform or OpenTofu, in the folder of one stack. */
export class Engine {
  constructor(
    private readonly stack: string,
    private readonly folder: string,
    private readonly options: EngineOptions,
  ) {}

  /** The engine in this folder, as a user would type it. */
  get command(): string {
    const folder = displayPath(this.folder);
    const program = shellWord(this.options.program);
    return folder === "." ? program : `${program} -chdir=${shellWord(folder)}`;
  }

  async init(): Promise<void> {
    await this.runOrFail("init", this.commonOptions());
  }

  /** Undefined when nothing has been deployed. */
  async pullState(): Promise<Values | undefined> {
    const { stdout } = await this.runOrFail("state", ["pull"]);
    return stdout.trim() ? recordOf(parseJson(`the state of ${this.stack}`, stdout)[0]) : undefined;
  }

  async untaint(address: string): Promise<void> {
    await this.runOrFail("untaint", ["-no-color", address]);
  }

  /** The caller deletes the plan's file. */
  async plan(targets: readonly string[]): Promise<Plan> {
    deleteUnprotectedCopy(this.folder);
    const file = createSecretFile();
    try {
      return await this.planInto(file, targets);
    } catch (error) {
      file.delete();
      throw error;
    }
  }

  async apply({ file, refusal }: Plan): Promise<void> {
    if (refusal !== undefined) throw new Error("a plan without protection must never be applied");
    const passedOn = this.options.planOptions.filter((option) => ALSO_FOR_APPLY.test(option));
    await this.runOrFail("apply", [...this.commonOptions(), ...passedOn, file.path], { showsOutput: true });
  }

  private async planInto(file: SecretFile, targets: readonly string[]): Promise<Plan> {
    const options = [
      ...this.commonOptions(),
      ...this.options.planOptions,
      ...targets.map((address) => `-target=${address}`),
      "-detailed-exitcode",
      `-out=${file.path}`,
    ];
    let result = await this.run("plan", options);
    const refusal = isRefusedByPreventDestroy(result.stderr) ? result.stderr : undefined;
    // A refused plan is incomplete, so the rules could not tell what else it does.
    if (refusal)
      result = (await withUnprotectedCopy(this.folder, (cwd) => this.run("plan", options, { cwd }))) ?? result;
    if (isRefusedByPreventDestroy(result.stderr)) {
      const advice =
        "Your own prevent_destroy refuses this change, and no approval overrides it. Remove it, or undo the change.";
      throw new Refusal(`${result.stderr.trim()}\n\n${advice}`);
    }
    if (result.status !== 0 && result.status !== HAS_CHANGES) throw this.failure("plan", result);
    const shown = await this.runOrFail("show", ["-json", file.path]);
    return { hasChanges: result.status === HAS_CHANGES, text: result.stdout, json: shown.stdout, file, refusal };
  }

  private commonOptions(): string[] {
    return this.options.color ? ["-input=false"] : ["-input=false", "-no-color"];
  }

  private run(command: string, args: readonly string[], more?: Partial<ProcessOptions>): Promise<ProcessResult> {
    // With this the engine does not tell the user to run the next command by hand.
    const env = { ...process.env, TF_IN_AUTOMATION: "1" };
    return this.options.processes.run(this.options.program, [command, ...args], { cwd: this.folder, env, ...more });
  }

  private async runOrFail(
    command: FailedCommand["command"],
    args: readonly string[],
    more?: Partial<ProcessOptions>,
  ): Promise<ProcessResult> {
    const result = await this.run(command, args, more);
    if (result.status !== 0) throw this.failure(command, result);
    return result;
  }

  private failure(command: FailedCommand["command"], { stderr }: ProcessResult): Failure {
    const advice = explainFailure({ command, stack: this.stack, engine: this.command, stderr });
    return new Failure(advice, command === "apply" ? "" : stderr);
  }
}
