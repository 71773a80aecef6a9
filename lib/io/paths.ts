import { existsSync, fstatSync, statSync } from "node:fs";
import path from "node:path";
import { CONFIG_NAMES } from "../model/config";
import { disk, onFile, STANDARD_INPUT } from "./files";

/** Whether the path is the folder itself, or lies below it. Links are not followed. */
export function isInside(file: string, folder: string): boolean {
  const relative = path.relative(folder, file);
  return !path.isAbsolute(relative) && relative.split(path.sep)[0] !== "..";
}

/** The folder and those above it, nearest first. */
export function foldersUpFrom(folder: string): string[] {
  const start = path.resolve(folder);
  return path.dirname(start) === start ? [start] : [start, ...foldersUpFrom(path.dirname(start))];
}

/** The top folder of the Git repository that holds a file or folder. */
export function repositoryAround(target: string): string | undefined {
  return foldersUpFrom(target).find((each) => existsSync(path.join(each, ".git")));
}

/** The configuration file in a folder or above it, as far as the root of the repository. */
export function findConfig(folder = process.cwd()): string | undefined {
  const file = CONFIG_NAMES.map((name) => path.join(folder, name)).find((each) => disk.kindOf(each) === "file");
  if (file) return path.relative(".", file);
  const parent = path.dirname(folder);
  return parent === folder || disk.kindOf(path.join(folder, ".git")) ? undefined : findConfig(parent);
}

/** Device and inode, which are the same under every name and link that a file has. */
export function identityOf(file: string): string | undefined {
  const stats = onFile(disk.label(file), () =>
    file === STANDARD_INPUT ? fstatSync(0, { bigint: true }) : statSync(file, { bigint: true, throwIfNoEntry: false }),
  );
  return stats?.isFile() || stats?.isDirectory() ? `${stats.dev}:${stats.ino}` : undefined;
}

/** One form for each path: relative to the working directory, which is itself ".". */
export function normalizedPath(file: string): string {
  return path.relative(".", file) || ".";
}

/** The way from a folder to a file, with forward slashes on every system. */
export function relativePosixPath(folder: string, file: string): string {
  return path.relative(folder, file).replaceAll(path.sep, "/");
}

/** Where `terraform init` keeps the modules and the backend settings of a root module. */
export function dataFolderOf(root: string): string {
  const folder = process.env.TF_DATA_DIR || ".terraform";
  return path.isAbsolute(folder) ? folder : path.join(root, folder);
}
