// Where a commit has the stack that the working tree has at some path.
import path from "node:path";
import { disk, readText, type Files } from "../../io/files";
import { isInside, normalizedPath } from "../../io/paths";
import { unique } from "../../support/collections";
import { InputError } from "../../support/input-error";
import { isTerraformFile } from "../../terraform/config/module-files";
import { loadPlaced, type PlacedLoadOptions } from "../placed-inputs";
import { APP_MANIFEST } from "../run-app";
import type { PlacedInput } from "../stack-names";
import { realPathOf, type Commit } from "./commit";

const MANIFEST_FILE = /\.(ya?ml|json)$/;
const SIGN_OF_ROCKETMQ = /instances|alicloud_rocketmq_/i;

function isSource(file: string): boolean {
  return isTerraformFile(path.basename(file));
}

/** A folder that is left with only a README, or with what `terraform init` wrote, holds no stack. */
export function holdsStack(files: Files, target: string): boolean {
  const kind = files.kindOf(target);
  if (kind !== "folder") return kind === "file";
  return files.list(target).some((name) => isTerraformFile(name) || name === APP_MANIFEST);
}

/** The path itself, the path behind its links, or the one from which Git sees it renamed. */
export function formerPathOf(target: string, commit: Commit): string | undefined {
  const real = normalizedPath(realPathOf(target));
  const same = [target, real].find((each) => holdsStack(commit, each));
  if (same !== undefined) return same;
  for (const { file, renamedTo = "" } of commit.goneFiles()) {
    if (renamedTo === real) return file;
    const movedWithFolder = isSource(renamedTo) && path.dirname(renamedTo) === real;
    if (movedWithFolder && !holdsStack(disk, path.dirname(file))) return path.dirname(file);
  }
  return undefined;
}

/** The configurations at a path. If the path holds something else, there are none. */
function configurationsAt(target: string, options: PlacedLoadOptions): PlacedInput[] {
  try {
    return loadPlaced(target, options).filter(({ input }) => input.kind === "configuration");
  } catch (error) {
    if (error instanceof InputError) return [];
    throw error;
  }
}

function gonePaths(commit: Commit): string[] {
  const files = commit.goneFiles().map(({ file }) => file);
  return files
    .filter((file) => MANIFEST_FILE.test(file) || isSource(file))
    .filter((file) => commit.kindOf(file) === "file" && SIGN_OF_ROCKETMQ.test(readText(commit, file)))
    .flatMap((file) => {
      if (isSource(file) && !holdsStack(disk, path.dirname(file))) return [path.dirname(file)];
      return MANIFEST_FILE.test(file) ? [file] : [];
    });
}

/** The stacks of the commit that are gone since. Git sees no rename when too much of a file has changed. */
export function goneStacks(
  commit: Commit,
  isWanted: (target: string) => boolean,
  options: PlacedLoadOptions,
): PlacedInput[] {
  const paths = unique(gonePaths(commit)).filter(isWanted);
  return paths.flatMap((target) => configurationsAt(target, options));
}

function hasBackend(stacks: readonly PlacedInput[]): boolean {
  return stacks.some(({ input }) => input.kind === "configuration" && input.configuration.backend !== undefined);
}

/** The stacks of the commit whose folder has lost its backend, and is now a module of one of the inputs. */
export function rootsThatBecameModules(
  inputs: readonly PlacedInput[],
  commit: Commit,
  options: PlacedLoadOptions,
): PlacedInput[] {
  const called = inputs.flatMap(({ input }) =>
    input.kind === "configuration" ? input.configuration.root.all().slice(1) : [],
  );
  return unique(called.map(({ module }) => normalizedPath(module.folder)))
    .filter((folder) => isInside(realPathOf(folder), commit.root) && holdsStack(commit, folder))
    .flatMap((folder) => {
      const former = configurationsAt(folder, options);
      return hasBackend(former) && !hasBackend(configurationsAt(folder, {})) ? former : [];
    });
}
