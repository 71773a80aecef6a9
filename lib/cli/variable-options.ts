import { Option } from "commander";
import type { VariableInput } from "../inputs/variables";
import { InputError } from "../support/input-error";
import { repeatable } from "./options";

/** `--var` and `--var-file` fill one list, since the order between them decides which value counts. */
class VariableOption extends Option {
  override attributeName(): string {
    return "variables";
  }
}

function readAssignment(text: string): VariableInput {
  const split = text.indexOf("=");
  // Commander's own error would print the text, which may be a secret.
  if (split < 1) throw new InputError("--var", "write it as NAME=VALUE");
  return { name: text.slice(0, split).trim(), value: text.slice(split + 1) };
}

export function varOption(): Option {
  return repeatable(new VariableOption("--var <name=value>", "a value for a Terraform variable"), readAssignment);
}

export function varFileOption(): Option {
  const option = new VariableOption("--var-file <file>", "a file of values for Terraform variables");
  return repeatable(option, (file): VariableInput => ({ file }));
}
