// Runs the built command on one input of each kind, and saves the bytecode that this made V8 compile.
import { writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { cacheOf, compile, type Bundle } from "../lib/cli/code-cache";

const RECORDING = "test/fixtures/recordings/retype";
const RUNS = [
  [`${RECORDING}/plan.json`],
  [`${RECORDING}/after.tf.json`, "--against", `${RECORDING}/before.tfstate`],
  ["examples/manifest/rocketmq.yaml"],
];

const file = path.resolve("dist/command.js");
const script = compile(file);
for (const args of RUNS) {
  process.argv.splice(2, Infinity, "check", ...args);
  (script.runInThisContext() as Bundle)(createRequire(file), file);
}
writeFileSync(cacheOf(file), script.createCachedData());
process.exitCode = 0;
