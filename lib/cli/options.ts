import { Option, type Command } from "commander";

/** A command gives its exit code. */
type Action<Inputs extends unknown[]> = (...inputs: Inputs) => number | Promise<number>;

/** Makes commander's action from a command. */
export type Run = <Inputs extends unknown[]>(action: Action<Inputs>) => (...inputs: Inputs) => Promise<void>;

/** Adds one command, with its arguments and options, to the program. */
export type DefineCommand = (program: Command, run: Run) => void;

export const FILES_HELP =
  'Terraform folders, manifests, Terraform JSON, cdktf.out, plans from `terraform show -json`, states, or "-" for standard input';

export const PATHS_HELP = `${FILES_HELP}; live:REGION/INSTANCE_ID reads the service (default: cdktf.out, rocketmq.yaml, or every root below)`;

/** The first choice is the default. */
export function choiceOption(flags: string, description: string, choices: readonly string[]): Option {
  return new Option(flags, description).choices(choices).default(choices[0]);
}

/** Makes the option fill a list. `read` turns each text into its value. */
export function repeatable(option: Option, read: (text: string) => unknown = (text) => text): Option {
  option.description += "; may be repeated";
  return option.argParser((text, earlier: unknown[] | undefined) => [...(earlier ?? []), read(text)]);
}

export function repeatedOption(flags: string, description: string): Option {
  return repeatable(new Option(flags, description));
}

export function againstOption(): Option {
  return repeatedOption(
    "--against <baseline>",
    "compare with what is deployed: a state, an older copy of the input, or git:REF",
  );
}

export function firstDeployOption(): Option {
  return repeatedOption("--first-deploy <stack>", "a stack that has never been deployed, so it needs no baseline");
}

export function configOption(): Option {
  return new Option("--config <file>", "the configuration file (default: the nearest .rocketmq-iac.yaml)");
}

export function outputOption(): Option {
  return new Option("-o, --output <file>", "write to a file instead of standard output");
}

export function onlyNewOption(): Option {
  return new Option("--only-new", "hide the warnings and notes that the baseline already had");
}

export function allowDestroyOption(): Option {
  return new Option("--allow-destroy", "accept a destroy plan, or the removal of a whole stack");
}
