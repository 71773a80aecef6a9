import { existsSync, readFileSync } from "node:fs";
import { Script } from "node:vm";

export type Bundle = (require: NodeJS.Require, filename: string) => void;

export const cacheOf = (file: string): string => `${file}.cache`;

/**
 * Compiling the command takes as long as a small check, so the build saves V8's bytecode beside it. Another version of
 * V8 rejects that and compiles as usual. Node does this by itself only from version 22.
 */
export function compile(file: string): Script {
  const cachedData = existsSync(cacheOf(file)) ? readFileSync(cacheOf(file)) : undefined;
  return new Script(`(function (require, __filename) {${readFileSync(file, "utf8")}\n})`, {
    filename: file,
    cachedData,
  });
}
