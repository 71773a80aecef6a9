import path from "node:path";
import { disk, type Files } from "../io/files";
import { isInside, repositoryAround } from "../io/paths";
import { InputError } from "../support/input-error";
import { didYouMean } from "../support/words";
import type { VariableFile, VariableOption, VariableText } from "../terraform/config/variable-inputs";
import type { Input } from "./input";

/** A value for root variables, as Terraform's `-var-file` or `-var` gives it. */
export type VariableInput = { readonly file: string } | VariableText;

export interface VariableOptions {
  /** In the order given, since a later value wins. They hold for a baseline too. */
  readonly variables?: readonly VariableInput[] | undefined;
  /** For a baseline: the paths that it is compared with. */
  readonly baselineOf?: readonly string[] | undefined;
}

/** A file that Git does not keep is taken from the disk. Any other that the commit lacks gave it no values. */
function inCommit(file: string, commit: Files, folder: string): VariableFile[] {
  const isInRepository = isInside(file, repositoryAround(folder) ?? folder);
  if (isInRepository && commit.kindOf(file) === "file") return [{ files: commit, file }];
  return isInRepository && !commit.ignores?.(file) ? [] : [{ files: disk, file }];
}

/** The file at the same place relative to the baseline, if there is one. */
function inFolder(file: string, folder: string, baselineOf: readonly string[]): VariableFile {
  const candidates = baselineOf.map((target) => path.join(folder, path.relative(target, file)));
  return { files: disk, file: candidates.find((each) => disk.kindOf(each) === "file") ?? file };
}

/** The options for the root module in a folder. A baseline takes its own version of each variable file. */
export function variableOptionsFor(files: Files, folder: string, options: VariableOptions): VariableOption[] {
  return (options.variables ?? []).flatMap((option): VariableOption | VariableOption[] => {
    if (!("file" in option)) return option;
    return files.ignores
      ? inCommit(option.file, files, folder)
      : inFolder(option.file, folder, options.baselineOf ?? []);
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

export function varFilesIn(variables: readonly VariableInput[]): string[] {
  return variables.flatMap((option) => ("file" in option ? [option.file] : []));
}
