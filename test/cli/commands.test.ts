import { spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, existsSync, openSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import path from "node:path";
import { text } from "node:stream/consumers";
import { RULE_HELP } from "../../lib/rules";
import { version } from "../../package.json";
import { manifest, reader, topicsNamed } from "../support/builders";
import { CLI, cli, run, succeed } from "../support/cli";
import { fileWith, folderWith } from "../support/files";
import { describeWith } from "../support/programs";

const GOOD = manifest({
  topics: { orders: { deadLetterQueue: true } },
  consumerGroups: { g: reader(["orders"], "DLQ-orders") },
});
const BAD = manifest({ topics: { orders: {} }, consumerGroups: { g: reader(["orders"], "orders") } });
const EXAMPLE = "examples/manifest/rocketmq.yaml";

test("check exits 0 with no errors and 1 with errors, and finds its input and configuration by itself", () => {
  expect(cli(["check"], { cwd: folderWith({ "rocketmq.yaml": GOOD }) }).status).toBe(0);
  expect(cli(["check"], { cwd: folderWith({ "rocketmq.yaml": BAD }) }).status).toBe(1);
  const root = folderWith({
    "infra/rocketmq.yaml": GOOD,
    ".rocketmq-iac.yaml": "rules: { dead-letter-unmonitored: error }",
  });
  expect(cli(["check"], { cwd: path.join(root, "infra") }).status).toBe(1);
});

test("a report goes to a file, but never over its input, and has no colour in a pipe", () => {
  const cwd = folderWith({ input: BAD });
  expect(cli(["check", "input", "--format", "json", "-o", "reports/out.json"], { cwd })).toMatchObject({
    status: 1,
    stdout: "",
  });
  expect(JSON.parse(readFileSync(path.join(cwd, "reports/out.json"), "utf8")).findings[0].rule).toBe(
    "dead-letter-to-source",
  );
  expect(cli(["check", "input", "-o", "./input"], { cwd }).status).toBe(2);
  expect(cli(["check", "input"], { cwd, env: { CI: "true" } }).stdout).not.toContain("\u001b");
});

test.each([
  ["check -o rocketmq.yaml"],
  ["budget -o rocketmq.yaml"],
  ["graph -o rocketmq.yaml"],
  ["graph --against old.yaml -o old.yaml"],
  ["check -o .rocketmq-iac.yaml"],
  ["check -o rule.js"],
  ["check -o rules/index.ts"],
  ["check -o link.yaml"],
  ["check link.yaml -o rocketmq.yaml"],
  ["check - -o old.yaml"],
  ["check module -o module/second.tf.json"],
  ["check app -o app/manifest.json"],
])("`%s` leaves a file that it read as it is", (command) => {
  const cwd = folderWith({
    "rocketmq.yaml": BAD,
    "old.yaml": BAD,
    ".rocketmq-iac.yaml": "customRules: [rule.js, rules]\n",
    "rule.js": 'module.exports = { id: "ours", severity: "note", summary: "Never fires.", check: () => [] };',
    "rules/index.ts": 'export default { id: "more", severity: "note", summary: "Never fires.", check: () => [] };',
    "module/first.tf.json": { resource: {} },
    "module/second.tf.json": { resource: {} },
    "app/manifest.json": { stacks: { shop: {} } },
    "app/stacks/shop/cdk.tf.json": { resource: {} },
  });
  symlinkSync("rocketmq.yaml", path.join(cwd, "link.yaml"));
  const args = command.split(" ");
  const content = () => readFileSync(path.join(cwd, args.at(-1) ?? ""), "utf8");
  const before = content();
  const input = openSync(path.join(cwd, "old.yaml"), "r");
  const result = cli(args, { cwd, stdio: [input, "pipe", "pipe"] });
  closeSync(input);
  expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining("it is an input") });
  expect(content()).toBe(before);
});

test.each(["index.js", "index.ts"])("a folder of rules is loaded through its %s", (index) => {
  const cwd = folderWith({
    ".rocketmq-iac.yaml": "customRules: [./rules]\n",
    [`rules/${index}`]: 'module.exports = { id: "ours", severity: "note", summary: "Never fires.", check: () => [] };',
  });
  expect(cli(["explain", "ours"], { cwd })).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("Never fires."),
  });
});

test("a report replaces an earlier one", () => {
  const cwd = folderWith({ "rocketmq.yaml": BAD, "report.txt": "earlier" });
  expect(cli(["check", "-o", "report.txt"], { cwd }).status).toBe(1);
  expect(readFileSync(path.join(cwd, "report.txt"), "utf8")).toContain("dead-letter-to-source");
});

describeWith(["script"], "in a terminal", () => {
  test("colour is on, unless NO_COLOR is set", () => {
    const printed = (env: object) =>
      run("script", ["-qec", `${process.execPath} ${CLI} check ${fileWith(BAD)}`, "/dev/null"], {
        env: { TERM: "xterm-256color", CI: undefined, ...env },
      }).stdout;
    expect([printed({}).includes("\u001b[31m"), printed({ NO_COLOR: "1" }).includes("\u001b[")]).toEqual([true, false]);
  });
});

test("a closed pipe is no crash, and the verdict stands", async () => {
  const names = Array.from({ length: 2000 }, (_, index) => `bad.${index}`);
  const child = spawn(process.execPath, [
    CLI,
    "check",
    fileWith(manifest({ topics: topicsNamed(...names) })),
    "--format",
    "json",
  ]);
  const stderr: Buffer[] = [];
  child.stdout.once("data", () => child.stdout.destroy());
  child.stderr.on("data", (data) => stderr.push(data));
  expect([(await once(child, "close"))[0], String(Buffer.concat(stderr))]).toEqual([1, ""]);
});

test("a report or an error that cannot be written gives exit 2", () => {
  const readOnly = openSync(fileWith(""), "r");
  expect(cli(["check", EXAMPLE], { stdio: ["ignore", readOnly, "pipe"] })).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/^rocketmq-iac: standard output: .*\n$/),
  });
  expect(cli(["check", "absent"], { stdio: ["ignore", "pipe", readOnly] }).status).toBe(2);
  closeSync(readOnly);
});

test("a large input's long report arrives whole through a slow pipe that does not block", async () => {
  const names = Array.from({ length: 3000 }, (_, index) => `bad.${"x".repeat(100)}${index}`);
  // Node makes a pipe non-blocking when it first uses it, as npx does before it starts the command.
  const preload = fileWith("process.stdout;", "preload.js");
  const input = fileWith(manifest({ topics: topicsNamed(...names) }));
  const child = spawn(process.execPath, ["-r", preload, CLI, "check", input, "--format", "json"]);
  await once(child.stdout, "readable");
  const [stdout, stderr] = await Promise.all([text(child.stdout), text(child.stderr)]);
  expect([JSON.parse(stdout).findings.length, stderr]).toEqual([names.length + 1, ""]);
});

describe("--report", () => {
  const args = ["check", "after.yaml", "--against", "before.yaml"];
  const cwd = "test/fixtures/pull-request";

  test("writes further formats from one check", () => {
    const [quality, summary] = ["quality.json", "a=b.md"].map((name) => path.join(folderWith(), name)) as [
      string,
      string,
    ];
    const result = cli([...args, "--report", `gitlab=${quality}`, "--report", `markdown=${summary}`], { cwd });
    expect(result).toEqual({ ...cli(args, { cwd }), status: 1 });
    expect(readFileSync(quality, "utf8")).toBe(cli([...args, "--format", "gitlab"], { cwd }).stdout);
    expect(readFileSync(summary, "utf8")).toBe(cli([...args, "--format", "markdown"], { cwd }).stdout);
  });

  test.each([
    [["--report", "html=x"], "FORMAT=FILE"],
    [["--report", "sarif"], "FORMAT=FILE"],
    [["--report", "sarif=before.yaml"], "it is an input"],
    [["--report", "sarif=x", "-o", "./x"], "two reports"],
  ])("%j is refused, and nothing is written", (more, cause) => {
    const { status, stderr } = cli([...args, "--report", "json=first.json", ...more], { cwd });
    expect([status, stderr]).toEqual([2, expect.stringContaining(cause)]);
    expect(readdirSync(cwd)).toEqual(["after.yaml", "before.yaml"]);
  });
});

test("help and the version exit 0, and help names every command", () => {
  expect(cli(["--version"])).toEqual({ status: 0, stdout: `${version}\n`, stderr: "" });
  expect(
    cli(["--help"])
      .stdout.match(/(?<=^ {2})[a-z][a-z-]*/gm)
      ?.join(" "),
  ).toBe("init check pull-request deploy rollout synth budget graph import explain help");
  expect(cli(["check", "--help"])).toEqual(cli(["help", "check"]));
  expect(cli([])).toMatchObject({ status: 2, stderr: expect.stringContaining("Usage") });
});

test("checking a plan loads neither CDKTF, nor YAML, nor a schema", () => {
  const listModules = fileWith('process.on("exit", () => console.error(Object.keys(require.cache).join()))', "list.js");
  const { status, stderr } = run(process.execPath, [
    "-r",
    listModules,
    CLI,
    "check",
    "test/fixtures/recordings/retype/plan.json",
  ]);
  expect([status, stderr]).toEqual([1, expect.stringContaining("commander")]);
  expect(stderr).not.toMatch(/cdktf|js-yaml|validate-|ajv|alicloud/);
});

describe("synth", () => {
  test("writes Terraform JSON whose findings point back at the manifest", () => {
    const cwd = folderWith({ "mq.json": GOOD, "out/main.tf": "" });
    expect(cli(["synth", "mq.json", "--out", "out"], { cwd }).status).toBe(0);
    expect(cli(["synth", "mq.json", "--out", "out"], { cwd }).status).toBe(0);
    expect(readdirSync(path.join(cwd, "out")).sort()).toEqual(["main.tf", "main.tf.json", "rocketmq-iac.sources.json"]);
    expect(cli(["check", "out/main.tf.json"], { cwd }).stdout).toMatch(
      /^note\[dead-letter-unmonitored\] mq\.json:\d+:\d+/,
    );
  });

  test("writes nothing when it refuses, and overwrites nothing of the user's", () => {
    const cwd = folderWith({ bad: BAD, good: GOOD, "mine/main.tf.json": "{}" });
    expect([cli(["synth", "bad"], { cwd }).status, existsSync(path.join(cwd, "rocketmq.out"))]).toEqual([1, false]);
    expect([
      cli(["synth", "good", "--out", "mine"], { cwd }).status,
      readFileSync(path.join(cwd, "mine/main.tf.json"), "utf8"),
    ]).toEqual([2, "{}"]);
  });

  test("leaves nothing half written", () => {
    const cwd = folderWith({ good: GOOD, "out/rocketmq-iac.sources.json/inside": "" });
    expect([cli(["synth", "good", "--out", "out"], { cwd }).status, readdirSync(path.join(cwd, "out"))]).toEqual([
      2,
      ["rocketmq-iac.sources.json"],
    ]);
  });
});

test("explain lists the rules, and shows one with its examples", () => {
  expect(cli(["explain"]).stdout.match(/^\| [a-z][a-z-]+ /gm)).toHaveLength(RULE_HELP.length);
  expect(cli(["explain", "deletion-order"]).stdout).toMatch(/With this deployed:[^]*This is reported:[^]*This is not:/);
});

test("budget prints tables and JSON, but no figures for a manifest with a mistake", () => {
  expect(cli(["budget", EXAMPLE]).stdout).toMatchSnapshot();
  expect(JSON.parse(cli(["budget", EXAMPLE, "--format", "json"]).stdout).instances[0].peakTps).toEqual({
    send: 2100,
    receive: 3600,
  });
  expect(cli(["budget", fileWith(manifest({ sendReceiveRatio: 9 }))]).status).toBe(2);
});

describe("graph", () => {
  const HOSTILE = 'a"] --> x["<b>\\N&';
  const hostile = fileWith(manifest({ topics: topicsNamed(HOSTILE) }));

  test("marks faults, and keeps names as text", () => {
    expect(cli(["graph", fileWith(BAD)]).stdout).toMatchSnapshot();
    expect(cli(["graph", hostile]).stdout).toContain('n1[("a#34;#93; --#62; x#91;#34;#60;b#62;#92;N#38;<br>');
  });

  test("draws a topic that a plan deletes, with its fault and the group that named it", () => {
    const { stdout } = cli(["graph", path.join(__dirname, "../fixtures/recordings/detach-and-delete/plan.json")]);
    expect(stdout).toMatch(/n2\[\("[\w-]+<br>being deleted<br>.*error#58; deletion-order/);
    expect(stdout).toContain('n1 -.->|"until now"| n2');
  });

  describeWith(["dot"], "as DOT", () => {
    const svg = (file: string) => succeed("dot", ["-Tsvg"], { input: cli(["graph", file, "--format", "dot"]).stdout });

    test("Graphviz draws it", () => {
      expect(svg(EXAMPLE).match(/class="node"/g)).toHaveLength(12);
      expect(svg(hostile)).toContain("a&quot;] &#45;&#45;&gt; x[&quot;&lt;b&gt;\\N&amp;");
    });
  });
});
