// Stands for `node:child_process` in the command's bundle. Commander imports that at once, which loads Node's streams
// and sockets and takes as long as a small check, while only a baseline in git needs it.
import type * as childProcess from "child_process";

export function spawnSync(...args: Parameters<typeof childProcess.spawnSync>): unknown {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- `import()` is not synchronous
  return (require("child_process") as typeof childProcess).spawnSync(...args);
}
