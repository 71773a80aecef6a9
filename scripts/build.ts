// Builds `dist`: one file for each entry point, with a source map. Libraries stay outside, as declared dependencies.
import { buildSync, type BuildOptions } from "esbuild";
import { execFileSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { compileGrammar } from "./grammar";
import { compileValidators } from "./validators";

function bundle(entryPoints: Record<string, string>, more: BuildOptions = {}): void {
  buildSync({
    entryPoints,
    bundle: true,
    packages: "external",
    external: ["#dist/*"],
    platform: "node",
    target: "node20",
    outdir: "dist",
    // Names are kept, so that a stack trace can be read without its source map.
    minifyWhitespace: true,
    minifySyntax: true,
    // Node prints the line that throws an uncaught error.
    lineLimit: 120,
    sourcemap: true,
    ...more,
  });
}

function writeTypes(): void {
  execFileSync(process.execPath, [require.resolve("typescript/bin/tsc"), "--project", "tsconfig.build.json"], {
    stdio: "inherit",
  });
  cpSync("dist/types/constructs", "dist/types/cdktn", { recursive: true });
  for (const name of readdirSync("dist/types/cdktn", { recursive: true, encoding: "utf8" })) {
    const file = `dist/types/cdktn/${name}`;
    if (name.endsWith(".d.ts")) writeFileSync(file, readFileSync(file, "utf8").replaceAll('"cdktf"', '"cdktn"'));
  }
}

rmSync("dist", { recursive: true, force: true });
bundle({
  cli: "lib/cli/main.ts",
  check: "lib/validator.ts",
  index: "lib/constructs/index.ts",
  "pull-states": "lib/inputs/baseline/pull-states.ts",
});
bundle({ cdktn: "lib/constructs/index.ts" }, { alias: { cdktf: "cdktn" } });
for (const [name, code] of Object.entries(compileValidators())) writeFileSync(`dist/${name}.js`, code);
writeFileSync("dist/hcl-grammar.js", compileGrammar());
if (!process.argv.includes("--no-types")) writeTypes();
