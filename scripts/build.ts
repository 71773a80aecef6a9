// Bundles each entry point into one file, since loading a hundred small modules would cost more than a small check.
import { buildSync, type BuildOptions } from "esbuild";
import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dependencies, peerDependencies } from "../package.json";
import { compileValidators } from "./validators";

const isDebug = process.env.ROCKETMQ_IAC_DEBUG !== undefined;
const bundled = new Set<string>();

function bundle(entryPoints: Record<string, string>, more: BuildOptions = {}): void {
  const external = ["#dist/*", ...Object.keys({ ...dependencies, ...peerDependencies })];
  const { metafile } = buildSync({
    entryPoints,
    external,
    bundle: true,
    platform: "node",
    target: "node20",
    outdir: "dist",
    minifyWhitespace: !isDebug,
    ...more,
    alias: { "node:path": "./scripts/shims/path.ts", ...more.alias },
    metafile: true,
  });
  for (const input of Object.keys(metafile.inputs)) {
    const folder = /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(input)?.[0];
    if (folder) bundled.add(folder);
  }
}

/** The plain `require` is also what bundlers follow, and what tells Node the names that an ES module can import. */
function writeLibrary(name: string): void {
  const code = `const saved = require("./bytecode.js").fromBytecode("${name}.bundle.js");
if (saved) module.exports = saved;
else module.exports = require("./${name}.bundle.js");
`;
  writeFileSync(`dist/${name}.js`, code);
}

/** The constructs again, with CDK Terrain where they say CDKTF. */
function writeTerrainTypes(): void {
  mkdirSync("dist/types/cdktn");
  for (const name of readdirSync("dist/types/constructs")) {
    writeFileSync(
      `dist/types/cdktn/${name}`,
      readFileSync(`dist/types/constructs/${name}`, "utf8").replaceAll('"cdktf"', '"cdktn"'),
    );
  }
}

function writeLicences(): void {
  const notices = [...bundled].sort().map((folder) => {
    const licence = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
    return `${folder.replace(/^.*node_modules\//, "")}\n\n${readFileSync(`${folder}/${licence}`, "utf8")}`;
  });
  writeFileSync("dist/BUNDLED-LICENCES.txt", notices.join("\n\n"));
}

rmSync("dist", { recursive: true, force: true });
bundle(
  { cli: "lib/cli/launch.ts", "cli.bundle": "lib/cli/main.ts", bytecode: "lib/bytecode.ts", yaml: "js-yaml" },
  { minify: !isDebug, alias: { "node:child_process": "./scripts/shims/child-process.ts" } },
);
bundle({
  "check.bundle": "lib/validator.ts",
  "index.bundle": "lib/constructs/index.ts",
  "pull-states": "lib/inputs/baseline/pull-states.ts",
});
bundle({ "cdktn.bundle": "lib/constructs/index.ts" }, { alias: { cdktf: "cdktn" } });
for (const name of ["check", "index", "cdktn"]) writeLibrary(name);
for (const [name, code] of Object.entries(compileValidators())) writeFileSync(`dist/${name}.js`, code);
execFileSync(process.execPath, [require.resolve("typescript/bin/tsc"), "--project", "tsconfig.build.json"], {
  stdio: "inherit",
});
execFileSync(process.execPath, ["--import", "tsx", "scripts/warm-up.ts"], { stdio: ["ignore", "ignore", "inherit"] });
writeTerrainTypes();
writeLicences();
