import { Command } from "commander";
import { version } from "../../package.json";
import { TOOL } from "../report/common";
import { defineBudget } from "./commands/budget";
import { defineCheck } from "./commands/check";
import { defineDeploy } from "./commands/deploy";
import { defineExplain } from "./commands/explain";
import { defineGraph } from "./commands/graph";
import { defineImport } from "./commands/import";
import { defineInit } from "./commands/init";
import { definePullRequest } from "./commands/pull-request";
import { defineRollout } from "./commands/rollout";
import { defineSynth } from "./commands/synth";
import type { DefineCommand, Run } from "./options";
import { EXIT } from "./output";
import { print } from "./streams";

/** In the order in which the help lists them. */
const COMMANDS: readonly DefineCommand[] = [
  defineInit,
  defineCheck,
  definePullRequest,
  defineDeploy,
  defineRollout,
  defineSynth,
  defineBudget,
  defineGraph,
  defineImport,
  defineExplain,
];

/** Runs the command that the arguments name, and gives its exit code. */
export async function runProgram(args: readonly string[]): Promise<number> {
  let exitCode: number = EXIT.clean;
  const run: Run =
    (action) =>
    async (...inputs) => {
      exitCode = await action(...inputs);
    };
  const program = new Command(TOOL)
    .description("Stops illegal or destructive changes to ApsaraMQ for RocketMQ 5.x before Terraform applies them.")
    .version(version)
    .addHelpText("after", "\nExit codes: 0 no errors were found, 1 errors were found, 2 could not check.")
    .configureOutput({ writeOut: (text) => print("stdout", text), writeErr: (text) => print("stderr", text) })
    .exitOverride();
  for (const define of COMMANDS) define(program, run);
  await program.parseAsync(args, { from: "user" });
  return exitCode;
}
