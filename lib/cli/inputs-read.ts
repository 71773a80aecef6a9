import { fstatSync, statSync } from "node:fs";
import { disk, onFile, STANDARD_INPUT } from "../io/files";

const inputs = new Set<string>();

/** Device and inode are the same under every name and link that a file has. */
function identityOf(file: string): string | undefined {
  const stats = onFile(disk.label(file), () =>
    file === STANDARD_INPUT ? fstatSync(0, { bigint: true }) : statSync(file, { bigint: true, throwIfNoEntry: false }),
  );
  return stats?.isFile() ? `${stats.dev}:${stats.ino}` : undefined;
}

export function noteInput(file: string): void {
  inputs.add(file);
}

export function isInput(file: string): boolean {
  const identity = identityOf(file);
  return identity !== undefined && [...inputs].some((input) => identityOf(input) === identity);
}
