import { isAscii } from "node:buffer";
import { closeSync, openSync, readdirSync, readFileSync, readSync, statSync } from "node:fs";
import path from "node:path";
import { InputError } from "../support/input-error";
import { whatwgEncoding } from "./lazy-modules";
import { LIMITS, megabytes } from "./limits";

export const STANDARD_INPUT = "-";

/** Where files come from: the disk, or a commit. */
export interface Files {
  kindOf(file: string): "file" | "folder" | undefined;
  list(folder: string): string[];
  bytes(file: string): Uint8Array;
  /** How messages and findings name the file. */
  label(file: string): string;
  /** Only a commit has this: whether Git ignores the file, which is then on the disk alone. */
  ignores?(file: string): boolean;
}

const CAUSES: Readonly<Record<string, string>> = {
  ENOENT: "no such file or folder",
  ENOTDIR: "a part of the path is not a folder",
  EACCES: "permission denied",
  EISDIR: "it is a folder",
  EEXIST: "a file is in the way",
  ENOSPC: "no space left on the device",
};

/** A failure of the file system, in words for the user. Any other error is given back as it is. */
export function fileError(file: string, error: unknown): unknown {
  const { code } = error as NodeJS.ErrnoException;
  return code === undefined ? error : new InputError(file, CAUSES[code] ?? `the system answered ${code}`);
}

/** Runs an operation on a file, and turns a failure of the file system into an `InputError`. */
export function onFile<T>(file: string, operation: () => T): T {
  try {
    return operation();
  } catch (error) {
    throw fileError(file, error);
  }
}

function assertSize(file: string, bytes: number): void {
  if (bytes > LIMITS.fileBytes)
    throw new InputError(file, `it is larger than the limit of ${megabytes(LIMITS.fileBytes)}`);
}

/** Reads a pipe in pieces, so that an endless one is refused at the limit. */
function readPipe(file: string, descriptor: number): Uint8Array {
  const pieces: Buffer[] = [];
  const buffer = Buffer.allocUnsafe(1 << 20);
  let total = 0;
  for (;;) {
    const length = whenReady(() => readSync(descriptor, buffer));
    if (length === 0) return Buffer.concat(pieces);
    total += length;
    assertSize(file, total);
    pieces.push(Buffer.from(buffer.subarray(0, length)));
  }
}

/** A pipe that another process left non-blocking answers EAGAIN until it has data. */
function whenReady(transfer: () => number): number {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EAGAIN") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5);
    }
  }
}

function readBytes(file: string, label: string): Uint8Array {
  if (file === STANDARD_INPUT) return readPipe(label, 0);
  const stats = statSync(file);
  assertSize(label, stats.size);
  if (stats.isFile()) return readFileSync(file);
  const descriptor = openSync(file, "r");
  try {
    return readPipe(label, descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** Relative to the working directory, with forward slashes, unless it lies outside it and was given in full. */
export function displayPath(file: string): string {
  const relative = path.relative(".", file) || ".";
  return (relative.startsWith("..") && path.isAbsolute(file) ? file : relative).replaceAll(path.sep, "/");
}

let readListener: ((file: string) => void) | undefined;

/** Tells the listener of each file that is read from the disk, since readers also find files by themselves. */
export function onRead(listener: typeof readListener): void {
  readListener = listener;
}

/** For a file that a library reads by itself. */
export function noteRead(file: string): void {
  readListener?.(file);
}

export const disk: Files = {
  kindOf(file) {
    if (file === STANDARD_INPUT) return "file";
    const stats = onFile(file, () => statSync(file, { throwIfNoEntry: false }));
    return stats && (stats.isDirectory() ? "folder" : "file");
  },
  list: (folder) => onFile(folder, () => readdirSync(folder)),
  bytes(file) {
    const bytes = onFile(disk.label(file), () => readBytes(file, disk.label(file)));
    readListener?.(file);
    return bytes;
  },
  label: (file) => (file === STANDARD_INPUT ? "standard input" : displayPath(file)),
};

/** UTF-8, or what a byte order mark says. */
export function readText(files: Files, file: string): string {
  const bytes = files.bytes(file);
  // Loading the library's tables takes a tenth of a small check, and ASCII needs no decoding.
  if (isAscii(bytes)) return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString("latin1");
  return whatwgEncoding().decode(bytes, "UTF-8");
}
