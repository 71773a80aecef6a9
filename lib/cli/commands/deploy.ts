import { settingsFor } from "../../check/settings";
import { deploy, type DeployResult } from "../../deploy/deploy";
import { Failure, Refusal } from "../../deploy/errors";
import { Interrupted } from "../../io/child-processes";
import { TOOL } from "../../report/common";
import { shellWord } from "../../support/shell-word";
import { InputError } from "../../support/input-error";
import { liveOption, serviceCheckOptions, waitOption, type WaitFlags } from "../live-options";
import { configOption, repeatedOption, type DefineCommand } from "../options";
import { EXIT, formatOptions } from "../output";
import { ask, print } from "../streams";

interface DeployFlags extends WaitFlags {
  readonly stack?: readonly string[];
  readonly autoApprove?: boolean;
  readonly dryRun?: boolean;
  readonly out?: string;
  readonly config?: string;
  readonly allowDestroy?: boolean;
}

const EXIT_CODES: Readonly<Record<DeployResult, number>> = {
  done: EXIT.clean,
  refused: EXIT.errors,
  failed: EXIT.couldNotCheck,
  interrupted: 130,
};

async function confirmOnTerminal(question: string, signal: AbortSignal): Promise<void> {
  if (!process.stdin.isTTY || !process.stdout.isTTY)
    throw new Failure("There is no terminal to ask on, so nothing was applied. To apply, add --auto-approve.");
  const answer = await ask(`${question} Only "yes" goes on: `, signal);
  if (answer === undefined) throw new Interrupted();
  if (answer.trim().toLowerCase() !== "yes") throw new Refusal("The step was not applied.");
}

/** Plan options are not repeated, since `-var` may hold a secret. */
function rerunCommand(ownWords: readonly string[], hasPlanOptions: boolean): string {
  const command = [TOOL, ...ownWords.filter((word) => word !== "--dry-run").map(shellWord)].join(" ");
  return hasPlanOptions ? `${command} -- PLAN OPTIONS` : command;
}

async function deployCommand(words: readonly string[], flags: DeployFlags): Promise<number> {
  // Commander drops the `--`, and gives what follows it as further arguments.
  const args = process.argv.slice(2);
  const ownWords = args.includes("--") ? args.slice(0, args.indexOf("--")) : args;
  const planOptions = args.slice(ownWords.length + 1);
  const [target = ".", ...morePaths] = words.slice(0, words.length - planOptions.length);
  if (morePaths.length > 0) throw new InputError("deploy", "it takes one path; put plan options after --");
  const result = await deploy(target, {
    stacks: flags.stack ?? [],
    out: flags.out,
    settings: settingsFor([target], flags),
    isDryRun: flags.dryRun ?? false,
    live: serviceCheckOptions(flags),
    planOptions,
    terminal: { format: formatOptions(), print: (text) => print("stdout", text) },
    rerun: rerunCommand(ownWords, planOptions.length > 0),
    confirm: flags.autoApprove ? () => Promise.resolve() : confirmOnTerminal,
  });
  return EXIT_CODES[result];
}

export const defineDeploy: DefineCommand = (program, run) => {
  program
    .command("deploy")
    .description("apply a change, in as many safe steps as it takes")
    .usage("[path] [options] [-- plan options]")
    .argument("[path...]", "a CDKTF or CDK Terrain app, a manifest or a Terraform folder (default: here)")
    .addOption(repeatedOption("--stack <name>", "deploy only this stack of an app"))
    .option("--auto-approve", "do not ask before each step")
    .option("--dry-run", "print the steps, and apply nothing")
    .addOption(liveOption())
    .addOption(waitOption())
    .option("--out <folder>", "where a manifest's Terraform JSON goes (default: rocketmq.out beside it)")
    .addOption(configOption())
    .option("--allow-destroy", "accept a destroy plan")
    .action(run(deployCommand));
};
