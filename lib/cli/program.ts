import { Command, Option } from "commander";
import { version } from "../../package.json";
import { TOOL } from "../report/common";
import { FORMATS } from "../report/formats";
import { checkCommand } from "./check";
import { budgetCommand, explainCommand, graphCommand } from "./describe";
import { importCommand } from "./import";
import { EXIT } from "./output";
import { rolloutCommand } from "./rollout";
import { print } from "./streams";
import { synthCommand } from "./synth";

const PATHS = 'manifests, Terraform JSON, cdktf.out, plans from `terraform show -json`, states, or "-"';

const choice = (flags: string, description: string, choices: readonly string[]): Option =>
  new Option(flags, description).choices(choices).default(choices[0]);
const against = (): Option =>
  new Option(
    "--against <baseline>",
    "what is deployed: a state, an older configuration or cdktf.out, or git:REF; may be repeated",
  ).argParser((value, earlier: string[] | undefined) => [...(earlier ?? []), value]);
const config = (): Option =>
  new Option("--config <file>", "the configuration (default: the nearest .rocketmq-iac.yaml)");
const output = (): Option => new Option("-o, --output <file>", "write to a file instead of standard output");

type Define = (command: Command, run: Run) => Command;

/** Makes commander's action from a command, which gives an exit code. */
type Run = <Operand, Flags>(
  command: (operand: Operand, flags: Flags) => number,
) => (operand: Operand, flags: Flags) => void;

const COMMANDS: Readonly<Record<string, Define>> = {
  check: (command, run) =>
    command
      .description("check a configuration or a change")
      .argument("[paths...]", `${PATHS} (default: cdktf.out or rocketmq.yaml)`)
      .addOption(against())
      .addOption(choice("--format <name>", "the kind of report", FORMATS))
      .addOption(output())
      .addOption(config())
      .option("--source <folder>", "the .tf files behind a plan (default: beside the plan, or here)")
      .option("--allow-destroy", "accept a destroy plan, or a stack that is removed whole")
      .action(run(checkCommand)),
  synth: (command, run) =>
    command
      .description("check a manifest, and write it as Terraform JSON")
      .argument("<manifest>", "a manifest in YAML or JSON")
      .option("--out <folder>", "where to write main.tf.json", "rocketmq.out")
      .addOption(against())
      .addOption(config())
      .action(run(synthCommand)),
  rollout: (command, run) =>
    command
      .description("split a refused change into steps that are safe")
      .argument("<paths...>", PATHS)
      .addOption(against())
      .option("--out <folder>", "write each step there as Terraform JSON")
      .addOption(config())
      .action(run(rolloutCommand)),
  budget: (command, run) =>
    command
      .description("work out blocking times, retry schedules and TPS")
      .argument("[paths...]", PATHS)
      .addOption(choice("--format <name>", "tables or JSON", ["text", "json"]))
      .addOption(output())
      .addOption(config())
      .action(run(budgetCommand)),
  graph: (command, run) =>
    command
      .description("draw producers, topics, groups and dead letters, with faults marked")
      .argument("[paths...]", PATHS)
      .addOption(choice("--format <name>", "the diagram's syntax", ["mermaid", "dot"]))
      .addOption(against())
      .addOption(output())
      .addOption(config())
      .action(run(graphCommand)),
  import: (command, run) =>
    command
      .description("write a manifest that adopts the RocketMQ resources in a state")
      .argument("<state>", "a state, from `terraform state pull`")
      .addOption(choice("--by <blocks>", "moved keeps this state; import starts a new one", ["moved", "import"]))
      .addOption(output())
      .action(run(importCommand)),
  explain: (command, run) =>
    command
      .description("list the rules, or explain one")
      .argument("[rule]", "a rule's id")
      .addOption(config())
      .action(run(explainCommand)),
};

/** Runs the command that the arguments name, and gives its exit code. */
export function runProgram(args: readonly string[]): number {
  let exitCode: number = EXIT.clean;
  const run: Run = (command) => (operand, flags) => void (exitCode = command(operand, flags));
  const program = new Command(TOOL)
    .description("Stops illegal or destructive changes to ApsaraMQ for RocketMQ 5.x before Terraform applies them.")
    .version(version)
    .addHelpText("after", "\nExit codes: 0 no errors, 1 errors, 2 could not check.")
    .configureOutput({ writeOut: (text) => print("stdout", text), writeErr: (text) => print("stderr", text) })
    .exitOverride();
  // Only help and a mistyped name need every command defined.
  const all = Object.entries(COMMANDS);
  const named = all.filter(([name]) => name === args[0]);
  for (const [name, define] of named.length > 0 ? named : all) define(program.command(name), run);
  program.parse(args, { from: "user" });
  return exitCode;
}
