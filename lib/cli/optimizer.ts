/** Below this V8 optimizes nothing, and a changed flag would only void the bytecode that is yet to be loaded. */
const SMALL_INPUT_BYTES = 256 * 1024;

/**
 * Node 20 starts optimizing so early that on two cores the compiler costs a check more than it saves. Nine times its
 * usual patience takes a tenth to a quarter off 10,000 resources. Later versions lack the flag, and gain little.
 */
export function delayOptimizer(inputBytes: number): void {
  if (inputBytes < SMALL_INPUT_BYTES || !process.versions.v8.startsWith("11.3.")) return;
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- it loads Node's streams, which a small check is spared
  (require("node:v8") as typeof import("node:v8")).setFlagsFromString("--interrupt-budget=600000");
}
