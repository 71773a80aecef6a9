import { chmodSync, mkdirSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import { InputError } from "../support/input-error";
import { disk, onFile } from "./files";
import { withoutInterrupts } from "./interrupts";

type Content = string | Uint8Array;

/** A device or a pipe, such as /dev/stdout, must not be replaced. */
function isStream(file: string): boolean {
  const stats = onFile(disk.label(file), () => statSync(file, { throwIfNoEntry: false }));
  if (stats?.isDirectory()) throw new InputError(disk.label(file), "it is a folder");
  return stats !== undefined && !stats.isFile();
}

function replaceFiles(files: readonly (readonly [string, Content])[]): void {
  const staged: [temporary: string, place: string][] = [];
  try {
    for (const [file, content] of files) {
      onFile(disk.label(file), () => {
        const existing = statSync(file, { throwIfNoEntry: false });
        const place = existing ? realpathSync(file) : file;
        const temporary = `${place}.${process.pid}.tmp`;
        mkdirSync(path.dirname(place), { recursive: true });
        staged.push([temporary, place]);
        // A private file must not be readable by others even for a moment.
        writeFileSync(temporary, content, { mode: existing?.mode });
        if (existing) chmodSync(temporary, existing.mode);
      });
    }
    for (const [temporary, place] of staged) onFile(disk.label(place), () => renameSync(temporary, place));
  } catch (error) {
    for (const [temporary] of staged) rmSync(temporary, { force: true });
    throw error;
  }
}

/** Every file is written beside its place first, so that no failure or interrupt leaves one half written. */
export function writeFiles(files: ReadonlyMap<string, Content>): void {
  const streams = new Map([...files].filter(([file]) => isStream(file)));
  // A pipe may block for ever, so writing to one must stay open to an interrupt.
  for (const [file, content] of streams) onFile(disk.label(file), () => writeFileSync(file, content));
  withoutInterrupts(() => replaceFiles([...files].filter(([file]) => !streams.has(file))));
}
