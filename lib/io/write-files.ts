import { chmodSync, mkdirSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import { InputError } from "../support/input-error";
import { disk, onFile } from "./files";

/** Every file is written beside its place first, so that a failure leaves none of them changed or half written. */
export function writeFiles(files: ReadonlyMap<string, string>): void {
  const staged: [temporary: string, place: string][] = [];
  try {
    for (const [file, content] of files) {
      onFile(disk.label(file), () => {
        const existing = statSync(file, { throwIfNoEntry: false });
        if (existing?.isDirectory()) throw new InputError(disk.label(file), "it is a folder");
        // A device or a pipe, such as /dev/stdout, must not be replaced.
        if (existing && !existing.isFile()) return writeFileSync(file, content);
        const place = existing ? realpathSync(file) : file;
        const temporary = `${place}.${process.pid}.tmp`;
        mkdirSync(path.dirname(place), { recursive: true });
        staged.push([temporary, place]);
        writeFileSync(temporary, content);
        if (existing) chmodSync(temporary, existing.mode);
      });
    }
    for (const [temporary, place] of staged) onFile(disk.label(place), () => renameSync(temporary, place));
  } catch (error) {
    for (const [temporary] of staged) rmSync(temporary, { force: true });
    throw error;
  }
}
