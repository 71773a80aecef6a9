import path from "node:path";
import { disk, type Files } from "../io/files";
import { InputError } from "../support/input-error";
import { didYouMean } from "../support/words";
import type { VariableOption, VariableText } from "../terraform/config/variable-inputs";
import type { Input } from "./input";

/** A value for root variables, as Terraform's `-var-file` or `-var` gives it. */
export type VariableInput = { readonly file: string } | VariableText;

export interface VariableOptions {
  /** In the order given, since a later value wins. They hold for a baseline too. */
  readonly variables?: readonly VariableInput[] | undefined;
  /** For a baseline: the paths that it is compared with. */
  readonly baselineOf?: readonly string[] | undefined;
}

/** A baseline takes its own version of a variable file: from its commit, or from the same place in its folder. */
function olderVersionOf(file: string, files: Files, folder: string, baselineOf: readonly string[]): string | undefined {
  const places = baselineOf.map((target) => path.relative(target, file)).filter((place) => !path.isAbsolute(place));
  const candidates = files === disk ? places.map((place) => path.join(folder, place)) : [file];
  return candidates.find((each) => files.kindOf(each) === "file");
}

/** The options for the root module in a folder. */
export function variableOptionsFor(files: Files, folder: string, options: VariableOptions): VariableOption[] {
  return (options.variables ?? []).map((option) => {
    if (!("file" in option)) return option;
    const older = olderVersionOf(option.file, files, folder, options.baselineOf ?? []);
    return older === undefined ? { files: disk, file: option.file } : { files, file: older };
  });
}

/** As in Terraform, a `--var` that no root module declares is a mistake. Otherwise a default would count unnoticed. */
export function assertVariablesAreDeclared(inputs: readonly Input[], variables: readonly VariableInput[] = []): void {
  if (variables.length === 0) return;
  const roots = inputs.flatMap((input) => (input.kind === "configuration" ? [input.configuration.root.module] : []));
  const declared = roots.flatMap((module) => [...module.variables.keys()]);
  for (const option of variables) {
    if ("file" in option && disk.kindOf(option.file) !== "file")
      throw new InputError(disk.label(option.file), "no such file of variables");
    if ("name" in option && !declared.includes(option.name)) {
      const advice = `${didYouMean(option.name, declared)}remove the option, or declare the variable`;
      throw new InputError(`--var ${option.name}`, `no root module declares this variable; ${advice}`);
    }
  }
}
