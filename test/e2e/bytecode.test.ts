import { buildSync } from "esbuild";
import { cpSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { bytecodeFileOf, compile } from "../../lib/bytecode";
import { cli, run, succeed } from "../support/cli";
import { folderWith, ROOT } from "../support/files";
import { project } from "./project";

const DIST = path.join(ROOT, "dist");
const REFUSED = [
  "check",
  "test/fixtures/pull-request/after.yaml",
  "--against",
  "test/fixtures/pull-request/before.yaml",
];

const APP = `
const { App, TerraformStack } = require("cdktf");
const { RocketMqInstance } = require("rocketmq-iac");
const app = new App();
new RocketMqInstance(new TerraformStack(app, "shop"), "mq", { spec: "rmq.p2.4xlarge", vpcId: "v", vswitchIds: ["v"] })
  .addTopic("bad.name");
app.synth();`;

test.each([
  "cli.bundle",
  "check.bundle",
  "index.bundle",
  "cdktn.bundle",
  "yaml",
  "validate-manifest",
  "validate-props",
])("V8 takes the bytecode that the build saved for %s", (name) => {
  const file = path.join(DIST, `${name}.js`);
  expect(compile(file, readFileSync(bytecodeFileOf(file))).cachedDataRejected).toBe(false);
});

test("the command says the same under a Node that has no bytecode, or that rejects it", () => {
  const copy = folderWith({ "package.json": readFileSync(path.join(ROOT, "package.json")) });
  for (const name of readdirSync(DIST).filter((each) => each.endsWith(".js")))
    cpSync(path.join(DIST, name), path.join(copy, "dist", name));
  const usual = cli(REFUSED);
  expect(usual).toMatchObject({ status: 1, stdout: expect.stringContaining("deletion-order") });
  expect(run(process.execPath, [path.join(copy, "dist/cli.js"), ...REFUSED])).toEqual(usual);
  expect(run(process.execPath, ["--no-lazy", path.join(DIST, "cli.js"), ...REFUSED])).toEqual(usual);
});

test("a finding points at the user's line, not at the loader", () => {
  expect(run(process.execPath, ["main.js"], { cwd: project({ "main.js": APP }) }).stderr).toContain(
    "error[invalid-value] main.js:6:4",
  );
});

test("require and import give one copy of the library", () => {
  const code = `import { guard } from "rocketmq-iac";
    import { createRequire } from "node:module";
    console.log(typeof guard, guard === createRequire(import.meta.url)("rocketmq-iac").guard);`;
  expect(succeed(process.execPath, ["main.mjs"], { cwd: project({ "main.mjs": code }) })).toBe("function true\n");
});

test("under Jest the library runs in the test's own sandbox", async () => {
  const { check } = await import("../../dist/check.js");
  expect(() => check("absent", { config: false })).toThrow(Error);
});

test("an app that is bundled with the library is still checked", () => {
  const cwd = project({ "main.js": APP });
  const options = { bundle: true, platform: "node" as const, external: ["cdktf", "constructs"] };
  buildSync({ ...options, entryPoints: [`${cwd}/main.js`], outfile: `${cwd}/bundled.js`, logLevel: "error" });
  expect(run(process.execPath, ["bundled.js"], { cwd }).stderr).toContain("error[invalid-value]");
});
