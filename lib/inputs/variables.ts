import path from "node:path";
import { disk, type Files } from "../io/files";
import { isInside, normalizedPath, repositoryAround } from "../io/paths";
import { only } from "../support/collections";
import { InputError } from "../support/input-error";
import { didYouMean } from "../support/words";
import type { VariableFile, VariableOption, VariableText } from "../terraform/config/variable-inputs";
import { Commit, realPathOf } from "./baseline/commit";
import type { Pair } from "./pairing";

export const VARIABLE_FILE = /\.tfvars(\.json)?$/;

/** A value for root variables, as Terraform's `-var-file` or `-var` gives it. */
export type VariableInput = { readonly file: string } | VariableText;

export interface VariableOptions {
  /** In the order given, since a later value wins. They hold for a baseline too. */
  readonly variables?: readonly VariableInput[] | undefined;
  /** For a baseline: the paths that it is compared with. */
  readonly baselineOf?: readonly string[] | undefined;
}

/** The commit's version of the file, also under a former name. A file that no commit can hold is taken from the disk. */
function inCommit(file: string, commit: Commit, folder: string): VariableFile[] {
  if (!isInside(file, repositoryAround(folder) ?? folder)) return [{ files: disk, file }];
  if (commit.kindOf(file) === "file") return [{ files: commit, file }];
  if (commit.ignores(file)) return [{ files: disk, file }];
  const renamed = commit.goneFiles().find(({ renamedTo }) => renamedTo === normalizedPath(realPathOf(file)));
  if (renamed) return [{ files: commit, file: renamed.file }];
  // Git sees no rename when too much of a small file has changed.
  const isBeside = (gone: string): boolean => VARIABLE_FILE.test(gone) && isInside(gone, path.dirname(file));
  const replaced = only(commit.goneFiles().filter((gone) => gone.renamedTo === undefined && isBeside(gone.file)));
  return replaced ? [{ files: commit, file: replaced.file }] : [];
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
    return files instanceof Commit
      ? inCommit(option.file, files, folder)
      : inFolder(option.file, folder, options.baselineOf ?? []);
  });
}

/** As in Terraform, a `--var` that no root module declares is a mistake. Otherwise a default would count unnoticed. */
export function assertVariablesAreDeclared(pairs: readonly Pair[], variables: readonly VariableInput[] = []): void {
  if (variables.length === 0) return;
  const roots = pairs.flatMap(({ after }) => (after.kind === "configuration" ? [after.configuration.root.module] : []));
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
