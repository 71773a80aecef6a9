import { readFileSync, rmSync } from "node:fs";
import path from "node:path";
import { StandIn, type Engine } from "../stand-in/harness";
import type { Files } from "../support/write-files";
import type { Json } from "./scenario/module-writer";
import type { Scenario } from "./scenario/scenario";
import { sourceFiles } from "./scenario/source-files";

/** What an engine made of a change. */
export interface Observation {
  stateBefore: Json;
  plan: Json;
  /** The output of `graph -plan`. */
  graph: string;
  stateAfter: Json;
  /** The calls of this one apply that the service would have refused. */
  refusals: string[];
}

/** The engine itself would not take the change, so there is no order to compare. */
export class Rejection extends Error {}

/** An engine command lives for a tenth of a second, and these settings save much of its processor time. */
const SHORT_LIVED = { GOGC: "off", GOMAXPROCS: "1" };

/** One engine with one state. Its service notes what it would refuse and goes on, so that every apply ends. */
export class Workspace {
  private files: Files = {};
  private refusals: string[] = [];

  private constructor(
    private readonly engine: Engine,
    readonly cloud: StandIn,
  ) {
    cloud.service.onRefusal = (error) => this.refusals.push(error.message);
  }

  /** Runs `use` in a workspace where the old side of the scenario is deployed. */
  static async with<T>(engine: Engine, scenario: Scenario, use: (workspace: Workspace) => Promise<T>): Promise<T> {
    const workspace = new Workspace(engine, await StandIn.start());
    try {
      await workspace.configure(sourceFiles(scenario, "before"));
      await workspace.run("apply", "-auto-approve");
      for (const address of scenario.tainted) await workspace.run("taint", address);
      return await use(workspace);
    } finally {
      workspace.cloud.stop();
    }
  }

  get stateFile(): string {
    return path.join(this.cloud.folder, "terraform.tfstate");
  }

  /** Plans and applies these files in place of the last ones. */
  async observe(files: Files, planFlags: string[] = []): Promise<Observation> {
    const stateBefore = this.readState();
    await this.configure(files);
    await this.run("plan", "-out=tfplan", ...planFlags);
    const plan = JSON.parse(await this.run("show", "-json", "tfplan"));
    const graph = await this.run("graph", "-plan=tfplan");
    this.refusals = [];
    await this.run("apply", "tfplan");
    return { stateBefore, plan, graph, stateAfter: this.readState(), refusals: this.refusals };
  }

  async plansChange(files: Files): Promise<boolean> {
    await this.configure(files);
    return !(await this.run("plan")).includes("No changes.");
  }

  private readState(): Json {
    return JSON.parse(readFileSync(this.stateFile, "utf8"));
  }

  private async configure(files: Files) {
    for (const name of Object.keys(this.files)) rmSync(path.join(this.cloud.folder, name));
    this.files = files;
    this.cloud.write(files);
    const hasModules = Object.keys(files).some((name) => name.includes(path.sep));
    if (hasModules) await this.run("get");
  }

  private async run(...args: string[]): Promise<string> {
    const env = { ...SHORT_LIVED, TF_CLI_ARGS: "-no-color", TF_INPUT: "0" };
    const { status, stdout, stderr } = await this.cloud.run(this.engine, args, { env });
    if (status !== 0) throw new Rejection(`${args[0]}: ${/Error: ([^:\n]*)/.exec(stderr)?.[1] ?? stderr}`);
    return stdout;
  }
}

export function observe(engine: Engine, scenario: Scenario): Promise<Observation> {
  return Workspace.with(engine, scenario, (workspace) =>
    workspace.observe(sourceFiles(scenario, "after"), scenario.planFlags),
  );
}
