import { Command } from "commander";
import { version } from "../../package.json";
import { TOOL } from "../report/common";
import { defineCheck } from "./commands/check";
import { defineBudget, defineExplain, defineGraph } from "./commands/describe";
import { defineDeploy } from "./commands/deploy";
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
    .addHelpText("after", "\nExit codes: 0 no errors, 1 errors, 2 could not check.")
    .configureOutput({ writeOut: (text) => print("stdout", text), writeErr: (text) => print("stderr", text) })
    .exitOverride();
  for (const define of COMMANDS) define(program, run);
  await program.parseAsync(args, { from: "user" });
  return exitCode;
}
