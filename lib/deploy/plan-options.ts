import path from "node:path";
import type { VariableInput } from "../inputs/variables";
import { InputError } from "../support/input-error";

const TAKES_A_FILE = ["-var-file", "-target-file", "-exclude-file"];
const TAKES_A_VALUE = [...TAKES_A_FILE, "-var", "-target", "-exclude", "-replace", "-lock-timeout", "-parallelism"];
/** With these the plan that is checked would not be the one that is applied, or not on the same state. */
const NOT_ALLOWED = ["-out", "-json", "-state", "-generate-config-out", "-refresh-only", "-auto-approve"];
const FOR_ONE_STEP = ["-target", "-target-file", "-exclude", "-exclude-file", "-replace", "-destroy"];

function nameOf(option: string): string {
  return option.replace(/^--/, "-").replace(/=.*/s, "");
}

/** Each option as one word. A file is found from the working directory, and not from the stack's folder. */
export function readPlanOptions(words: readonly string[]): string[] {
  const options: string[] = [];
  for (let index = 0; index < words.length; index++) {
    const word = words[index] as string;
    const name = nameOf(word);
    if (!name.startsWith("-")) throw new InputError("the plan options", `word ${index + 1} is not an option`);
    if (NOT_ALLOWED.includes(name)) throw new InputError(name, "deploy cannot plan with this option; leave it out");
    const isValueNext = TAKES_A_VALUE.includes(name) && !word.includes("=");
    const option = isValueNext ? `${name}=${words[++index] ?? ""}` : word;
    const value = option.slice(option.indexOf("=") + 1);
    options.push(TAKES_A_FILE.includes(name) ? `${name}=${path.resolve(value)}` : option);
  }
  return options;
}

/** The values that the options give to variables, so that the steps are worked out with the values that are planned. */
export function variablesIn(options: readonly string[]): VariableInput[] {
  return options.flatMap((option): VariableInput[] => {
    const [, first = "", ...rest] = option.split("=");
    if (nameOf(option) === "-var") return [{ name: first, value: rest.join("=") }];
    return nameOf(option) === "-var-file" ? [{ file: [first, ...rest].join("=") }] : [];
  });
}

export function oneStepOptionsIn(options: readonly string[]): string[] {
  return FOR_ONE_STEP.filter((name) => options.some((option) => nameOf(option) === name));
}
