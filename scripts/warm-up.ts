// Runs the built bundles on one input of each kind, and saves the bytecode that this made V8 compile.
import { buildSync } from "esbuild";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import path from "node:path";
import { compileFunction, type Script } from "node:vm";
import { bundleOf, bytecodeFileOf, compile, run } from "../lib/bytecode";
import { cached } from "../lib/support/collections";

const ROOT = process.cwd();
const RECORDING = "test/fixtures/recordings/retype";
const INPUTS = [`${RECORDING}/plan.json`, `${RECORDING}/before.tfstate`, "examples/manifest/rocketmq.yaml"];

const scripts = new Map<string, Script>();
const requireInDist = createRequire(path.join(ROOT, "dist/index.js"));

function load(id: string): unknown {
  const bundle = bundleOf(id);
  if (!bundle) return requireInDist(id);
  const file = path.join(ROOT, "dist", bundle);
  const script = cached(scripts, file, () => compile(file));
  return run(script, file, load);
}

function synthesize(example: string, framework: string, library: string): void {
  const filename = path.join(ROOT, "examples", example, "main.ts");
  const { outputFiles } = buildSync({ entryPoints: [filename], format: "cjs", write: false });
  const app = compileFunction(outputFiles[0]?.text ?? "", ["require"], { filename });
  app.call(undefined, (id: string) => load(id === "cdktf" ? framework : library));
}

// Away from any configuration, state or variable that belongs to whoever is building.
const outdir = mkdtempSync(path.join(tmpdir(), "rocketmq-iac-"));
process.chdir(outdir);
process.env = { CDKTF_OUTDIR: outdir, CDKTF_CONTINUE_SYNTH_ON_ERROR_ANNOTATIONS: "true" };
for (const example of ["shop", "illegal"]) {
  synthesize(example, "cdktn", "#dist/cdktn.bundle");
  synthesize(example, "cdktf", "#dist/index.bundle");
}

const { main } = load("#dist/cli.bundle") as typeof import("../lib/cli/main");
const { check } = load("#dist/check.bundle") as typeof import("../lib/validator");
for (const input of [...INPUTS.map((file) => path.join(ROOT, file)), outdir]) {
  main(["check", input]);
  check(input);
}
process.chdir(ROOT);
rmSync(outdir, { recursive: true });

for (const [file, script] of scripts) writeFileSync(bytecodeFileOf(file), script.createCachedData());
