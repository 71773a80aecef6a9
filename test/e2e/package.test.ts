import { cpSync, existsSync, readdirSync } from "node:fs";
import path from "node:path";
import { TEMPLATE_NAMES } from "../../lib/init/templates";
import { topic } from "../fix/source";
import { FORMATS } from "../../lib/report/formats";
import { commitAll, run, succeed } from "../support/cli";
import { folderWith, ROOT, writeInto } from "../support/files";
import { describeWith } from "../support/programs";
import { TSX } from "./project";

const SOURCES = [
  "package.json",
  "package-lock.json",
  "tsconfig.json",
  "tsconfig.build.json",
  ".gitignore",
  "lib",
  "scripts",
  "schemas",
  "templates",
  "examples",
  "test/fixtures",
  "docs",
  "README.md",
  "CHANGELOG.md",
  "LICENSE",
];
const INSTALL = ["install", "--prefer-offline", "--no-audit", "--no-fund"];
const tool = (name: string) => path.join(ROOT, "node_modules/.bin", name);

const REQUIRES = `const { App, TerraformStack } = require("cdktf");
const { DeadLetterPolicy, RocketMqInstance } = require("rocketmq-iac");`;
/** The type takes lines that compiling removes, so only a source map gives the right one. */
const IMPORTS = `import { App, TerraformStack } from "cdktf";
import { DeadLetterPolicy, RocketMqInstance } from "rocketmq-iac";
interface Unused {
  name: string;
}`;
const ILLEGAL_APP = `const app = new App();
const settings = { spec: "rmq.p2.4xlarge", vpcId: "vpc-1", vswitchIds: ["vsw-1"] };
const mq = new RocketMqInstance(new TerraformStack(app, "shop"), "mq", settings);
const orders = mq.addTopic("orders");
const deadLetter = DeadLetterPolicy.toTopic(orders);
mq.addConsumerGroup("billing", { topics: [orders], deadLetter });
app.synth();
`;

describeWith(["git"], "the package", () => {
  // A copy, since packing builds again, and other tests are reading the build.
  const source = folderWith();
  let tarball: string;

  beforeAll(() => {
    for (const name of SOURCES) cpSync(path.join(ROOT, name), path.join(source, name), { recursive: true });
    commitAll(source);
    succeed("ln", ["-s", path.join(ROOT, "node_modules"), path.join(source, "node_modules")]);
    succeed("npm", ["pack"], { cwd: source });
    tarball = path.join(source, readdirSync(source).find((name) => name.endsWith(".tgz")) as string);
  }, 300_000);

  test("is clean for publint and for @arethetypeswrong/cli", () => {
    expect(succeed(tool("publint"), ["run", tarball, "--strict", "--level", "warning"])).toContain("All good");
    expect(succeed(tool("attw"), [tarball, "--no-definitely-typed"])).toContain("No problems found");
  });

  test("points a finding at the user's line under node, tsx, ts-node and Jest", () => {
    const cwd = folderWith({
      "package.json": { private: true },
      "app.js": `${REQUIRES}\n${ILLEGAL_APP}`,
      "app.ts": `${IMPORTS}\n${ILLEGAL_APP}`,
      "app.test.ts": `${IMPORTS}\ntest("app", () => {${ILLEGAL_APP}});`,
      "tsconfig.json": { compilerOptions: { module: "nodenext", target: "es2022" } },
      "jest.config.json": { transform: { "\\.ts$": require.resolve("@swc/jest") } },
    });
    succeed("npm", [...INSTALL, tarball, "cdktf@0.21", "constructs@10.7"], { cwd });
    const placeUnder = (command: string) =>
      /error\[dead-letter-to-source\] (\S+:\d+):\d+/.exec(run("sh", ["-c", command], { cwd }).stderr)?.[1];
    const commands = [
      `${process.execPath} app.js`,
      `${process.execPath} --enable-source-maps app.js`,
      `${TSX} app.ts`,
      `${tool("ts-node")} --transpile-only app.ts`,
      tool("jest"),
    ];
    expect(commands.map(placeUnder)).toEqual(["app.js:8", "app.js:8", "app.ts:11", "app.ts:11", "app.test.ts:11"]);
  }, 600_000);

  // Each install from a git URL builds the package again, so only ALL_TEMPLATES=1 tries every template that way.
  const fromGit = process.env.ALL_TEMPLATES ? TEMPLATE_NAMES : ["manifest"];

  test.each([...TEMPLATE_NAMES.map((name) => [name, "its tarball"]), ...fromGit.map((name) => [name, "a git URL"])])(
    "the template %s works as its instructions say, from %s",
    (template, from) => {
      const cwd = folderWith(template === "terraform" ? { "infra/main.tf": topic("t", '"orders"') } : {});
      const env = { npm_config_prefer_offline: "true", npm_config_audit: "false", npm_config_fund: "false" };
      const origin = from === "a git URL" ? `git+file://${source}` : tarball;
      const init = ["--yes", "--package", origin, "rocketmq-iac", "init", "--template", template];
      const steps = succeed("npx", init, { cwd, env }).match(/(?<=^ {2})np[mx] (?!.*deploy).*/gm) ?? [];
      const printed = steps.map((step) => succeed("sh", ["-c", step], { cwd, env })).join("");
      expect(printed).toMatch(template.startsWith("cdk") ? /Checked, and synthesized[^]*pass 2/ : /Checked 1 instance/);
    },
    900_000,
  );

  test("works when it is installed globally from a git URL, as pre-commit does it", () => {
    const prefix = folderWith();
    const env = { NPM_CONFIG_PREFIX: prefix };
    succeed("npm", [...INSTALL, "--global", "--install-links", `git+file://${source}`], { cwd: prefix, env });
    const cwd = path.join(ROOT, "examples/manifest");
    const printed = succeed(path.join(prefix, "bin/rocketmq-iac"), ["check"], { cwd });
    expect(printed).toContain("Checked 1 instance");
  }, 600_000);

  test.each(["its tarball", "a git URL"])(
    "works when installed from %s",
    (from) => {
      const cwd = folderWith({ "package.json": { private: true } });
      succeed("npm", [...INSTALL, from === "a git URL" ? `git+file://${source}` : tarball], { cwd });
      expect(existsSync(path.join(cwd, "node_modules/cdktf"))).toBe(false);
      for (const format of FORMATS) {
        const result = run(
          path.join(cwd, "node_modules/.bin/rocketmq-iac"),
          ["check", "after.yaml", "--against", "before.yaml", "--format", format],
          { cwd: path.join(ROOT, "test/fixtures/pull-request") },
        );
        expect(result).toMatchObject({ status: 1, stdout: expect.stringContaining("deletion-order") });
      }
      expect(
        succeed(
          process.execPath,
          ["--input-type=module", "-e", 'import { check } from "rocketmq-iac/check"; console.log(typeof check)'],
          { cwd },
        ),
      ).toBe("function\n");

      succeed("npm", [...INSTALL, "cdktf@0.21", "cdktn@0.24", "constructs@10.7"], { cwd });
      cpSync(path.join(ROOT, "examples/shop/main.ts"), path.join(cwd, "main.ts"));
      succeed(
        "sh",
        [
          "-c",
          `${TSX} main.ts && sed 's/"cdktf"/"cdktn"/; s#"rocketmq-iac"#"rocketmq-iac/cdktn"#' main.ts > terrain.mts && ${TSX} terrain.mts`,
        ],
        { cwd },
      );
      expect(succeed("npx", ["rocketmq-iac", "check"], { cwd })).toContain("no findings");

      const compilerOptions = {
        strict: true,
        module: "nodenext",
        noEmit: true,
        types: ["node"],
        typeRoots: [path.join(ROOT, "node_modules/@types")],
      };
      writeInto(cwd, { "tsconfig.json": { compilerOptions, files: ["main.ts", "terrain.mts"] } });
      expect(run(tool("tsc"), [], { cwd })).toMatchObject({ status: 0, stdout: "" });
    },
    600_000,
  );
});
