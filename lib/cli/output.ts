import { InputError } from "../support/input-error";
import { disk } from "../io/files";
import { relativePosixPath } from "../io/paths";
import { writeFiles } from "../io/write-files";
import type { FormatOptions } from "../report/common";
import { isInput } from "./inputs-read";
import { hasColors, print } from "./streams";

export const EXIT = { clean: 0, errors: 1, couldNotCheck: 2 } as const;

/** A report never overwrites what it is about. */
export function assertIsNotAnInput(file: string): void {
  if (isInput(file)) throw new InputError(disk.label(file), "it is an input; write to another file");
}

/** To the file, or else to standard output. */
export function emit(content: string, file?: string): void {
  if (file === undefined || file === "-") return print("stdout", content);
  assertIsNotAnInput(file);
  writeFiles(new Map([[file, content]]));
}

export function formatOptions(file?: string): FormatOptions {
  const root = process.env.GITHUB_WORKSPACE ?? process.env.CI_PROJECT_DIR;
  const directory = root === undefined ? "" : relativePosixPath(root, ".");
  return {
    color: file === undefined && hasColors(),
    directory: directory.startsWith("..") ? "" : directory,
  };
}
