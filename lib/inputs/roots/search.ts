import { readdirSync } from "node:fs";
import path from "node:path";
import { disk, onFile } from "../../io/files";
import { gitFields } from "../../io/git";
import { isInside, normalizedPath, repositoryAround } from "../../io/paths";
import { unique } from "../../support/collections";
import { InputError } from "../../support/input-error";
import { realPathOf, type Commit } from "../baseline/commit";
import { findRoots } from "./find-roots";

/** They hold copies of other people's modules, whether or not Git ignores them. */
const DOWNLOADS = new Set([".git", ".terraform", ".terragrunt-cache", "node_modules"]);

function isOwnFile(file: string): boolean {
  return !file.split(path.sep).some((part) => DOWNLOADS.has(part));
}

function walk(folder: string): string[] {
  const entries = onFile(disk.label(folder), () => readdirSync(folder, { withFileTypes: true }));
  return entries.flatMap((entry) => {
    if (DOWNLOADS.has(entry.name)) return [];
    return entry.isDirectory() ? walk(path.join(folder, entry.name)) : [path.join(folder, entry.name)];
  });
}

/** The files below a folder, without those that Git ignores. */
export function filesBelow(folder: string): string[] {
  if (repositoryAround(folder) === undefined) return walk(folder);
  const files = gitFields(folder, ["ls-files", "-z", "--cached", "--others", "--exclude-standard"]);
  if (!files) throw new InputError(disk.label(folder), "Git cannot list its files; run `git status` there to see why");
  return unique(files)
    .map((file) => path.join(folder, file))
    .filter(isOwnFile);
}

/** The roots below a folder. With a commit, also those that have gone, or have lost all their RocketMQ, since then. */
export function rootsBelow(target: string, appFolders: readonly string[], commit?: Commit): string[] {
  const folder = normalizedPath(target);
  const { roots, modules } = findRoots(disk, filesBelow(folder), appFolders);
  if (!commit) return [...roots];
  const real = realPathOf(folder);
  const formerFiles = commit.files().filter((file) => isInside(file, real) && isOwnFile(file));
  const former = findRoots(commit, formerFiles, appFolders).roots.filter((root) => !modules.has(root));
  return unique([...roots, ...former]).sort();
}
