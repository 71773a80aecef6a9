import { Command, Option } from "commander";
import { version } from "../../package.json";
import { TOOL } from "../report/common";
import { FORMATS } from "../report/formats";
import { checkCommand } from "./check";
import { budgetCommand, explainCommand, graphCommand } from "./describe";
import { importCommand } from "./import";
import { rolloutCommand } from "./rollout";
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

/** The command line. `finish` is given the exit code of the command that ran. */
export function createProgram(finish: (code: number) => void): Command {
  const run =
    <Operand, Flags>(command: (operand: Operand, flags: Flags) => number) =>
    (operand: Operand, flags: Flags): void =>
      finish(command(operand, flags));
  const program = new Command(TOOL)
    .description("Stops illegal or destructive changes to ApsaraMQ for RocketMQ 5.x before Terraform applies them.")
    .version(version)
    .addHelpText("after", "\nExit codes: 0 no errors, 1 errors, 2 could not check.")
    .exitOverride();
  program
    .command("check")
    .description("check a configuration or a change")
    .argument("[paths...]", `${PATHS} (default: cdktf.out or rocketmq.yaml)`)
    .addOption(against())
    .addOption(choice("--format <name>", "the kind of report", FORMATS))
    .addOption(output())
    .addOption(config())
    .option("--source <folder>", "the .tf files behind a plan (default: beside the plan, or here)")
    .option("--allow-destroy", "accept a destroy plan, or a stack that is removed whole")
    .action(run(checkCommand));
  program
    .command("synth")
    .description("check a manifest, and write it as Terraform JSON")
    .argument("<manifest>", "a manifest in YAML or JSON")
    .option("--out <folder>", "where to write main.tf.json", "rocketmq.out")
    .addOption(against())
    .addOption(config())
    .action(run(synthCommand));
  program
    .command("rollout")
    .description("split a refused change into steps that are safe")
    .argument("<paths...>", PATHS)
    .addOption(against())
    .option("--out <folder>", "write each step there as Terraform JSON")
    .addOption(config())
    .action(run(rolloutCommand));
  program
    .command("budget")
    .description("work out blocking times, retry schedules and TPS")
    .argument("[paths...]", PATHS)
    .addOption(choice("--format <name>", "tables or JSON", ["text", "json"]))
    .addOption(output())
    .addOption(config())
    .action(run(budgetCommand));
  program
    .command("graph")
    .description("draw producers, topics, groups and dead letters, with faults marked")
    .argument("[paths...]", PATHS)
    .addOption(choice("--format <name>", "the diagram's syntax", ["mermaid", "dot"]))
    .addOption(against())
    .addOption(output())
    .addOption(config())
    .action(run(graphCommand));
  program
    .command("import")
    .description("write a manifest that adopts the RocketMQ resources in a state")
    .argument("<state>", "a state, from `terraform state pull`")
    .addOption(choice("--by <blocks>", "moved keeps this state; import starts a new one", ["moved", "import"]))
    .addOption(output())
    .action(run(importCommand));
  program
    .command("explain")
    .description("list the rules, or explain one")
    .argument("[rule]", "a rule's id")
    .addOption(config())
    .action(run(explainCommand));
  return program;
}
