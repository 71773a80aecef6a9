import { Option, type Command } from "commander";

/** A command gives its exit code. */
type Action<Inputs extends unknown[]> = (...inputs: Inputs) => number | Promise<number>;

/** Makes commander's action from a command. */
export type Run = <Inputs extends unknown[]>(action: Action<Inputs>) => (...inputs: Inputs) => Promise<void>;

/** Adds one command, with its arguments and options, to the program. */
export type DefineCommand = (program: Command, run: Run) => void;

export const PATHS =
  'Terraform folders, manifests, Terraform JSON, cdktf.out, plans from `terraform show -json`, states, live:REGION/ID, or "-"';

/** The first choice is the default. */
export function choiceOption(flags: string, description: string, choices: readonly string[]): Option {
  return new Option(flags, description).choices(choices).default(choices[0]);
}

export function repeatedOption(flags: string, description: string): Option {
  return new Option(flags, `${description}; may be repeated`).argParser((value, earlier: string[] | undefined) => [
    ...(earlier ?? []),
    value,
  ]);
}

export function againstOption(): Option {
  return repeatedOption(
    "--against <baseline>",
    "what is deployed: a state, an older configuration or cdktf.out, or git:REF",
  );
}

export function firstDeployOption(): Option {
  return repeatedOption("--first-deploy <stack>", "a stack that has never been deployed, so it needs no baseline");
}

export function configOption(): Option {
  return new Option("--config <file>", "the configuration (default: the nearest .rocketmq-iac.yaml)");
}

export function outputOption(): Option {
  return new Option("-o, --output <file>", "write to a file instead of standard output");
}

export function onlyNewOption(): Option {
  return new Option("--only-new", "hide the warnings and notes that the baseline already had");
}

export function allowDestroyOption(): Option {
  return new Option("--allow-destroy", "accept a destroy plan, or a stack that is removed whole");
}
