import { readFileSync, truncateSync } from "node:fs";
import path from "node:path";
import { ACCOUNT, group, instance, manifest, MQ, nameOf, terraform, topic } from "../support/builders";
import { CLI, cli, run } from "../support/cli";
import { firstPlanOf, stateOf } from "../support/engine";
import { fileWith, folderWith, RECORDINGS } from "../support/files";
import { FORMATS } from "../../lib/report/formats";

const recorded = (file: string) => readFileSync(path.join(RECORDINGS, "detach-and-delete", file), "utf8");
const PLAN = recorded("plan.json");
const checkFile = (content: string | Uint8Array | object, ...args: string[]) =>
  cli(["check", "input", ...args], { cwd: folderWith({ input: content }) });

describe.each([
  ["a plan", PLAN],
  ["a state", recorded("before.tfstate")],
  ["Terraform JSON", recorded("after.tf.json")],
  ["a manifest", readFileSync("test/fixtures/pull-request/after.yaml", "utf8")],
])("%s", (_, text) => {
  const clean = checkFile(text);
  const crlf = text.replaceAll("\n", "\r\n");

  test("has findings to compare", () => expect(clean.stdout).toMatch(/\[dead-letter-/));

  test.each([
    ["with a byte order mark", `\ufeff${text}`],
    ["with CRLF", crlf],
    ["saved by PowerShell", Buffer.from(`\ufeff${crlf}`, "utf16le")],
    ["as big-endian UTF-16", Buffer.from(`\ufeff${text}`, "utf16le").swap16()],
  ])("%s gives the clean file's report", (_how, content) => expect(checkFile(content)).toEqual(clean));

  test("on standard input gives the same verdict", () => {
    expect(cli(["check", "-"], { input: text, cwd: folderWith() }).stdout.replaceAll("standard input", "input")).toBe(
      clean.stdout,
    );
  });
});

test("an empty manifest is not taken for a plan", () => {
  const { status, stderr } = cli(["check", fileWith("\n", "rocketmq.yaml")]);
  expect([status, stderr]).toEqual([2, expect.stringContaining("a manifest needs `instances`")]);
});

test.each([
  ["empty", "", "terraform show -json"],
  ["blank", "\n \n", "empty"],
  ["cut off", PLAN.slice(0, 5000), /cut off.*terraform show -json/],
  ["a binary plan", Buffer.from("PK\x03\x04\x14\0\b\0\b\0\xff\xfe tfplan", "latin1"), "terraform show -json tfplan"],
  ["a log", '{"@level":"info","@message":"Terraform 1.15.5"}\n{"@level":"info"}\n', /log that.*terraform show -json/],
  ["HCL", readFileSync(path.join(RECORDINGS, "count-index-shift/src/main.tf")), /HCL.*ends in \.tf/],
  ["a printed plan", "\nTerraform will perform the following actions:\n  + x", /for people.*terraform show -json/],
  ["wrapped", `[command]/usr/bin/terraform-bin show -json\n${PLAN}`, "terraform_wrapper: false"],
  ["unrelated JSON", { name: "app", version: "1.0.0" }, /not a manifest.*terraform show -json/],
  ["a list", [], "not a manifest"],
  ["unrelated YAML", "services:\n  web: {}\n", "not a manifest"],
  ["fenced", "```json\n{}\n```", "code fence"],
  ["commented", `// the plan\n${PLAN}`, "comment"],
  ["pasted from a page", "stack: a\ninstances:\u00a0{}\nwaivers: []\n", "no-break space"],
  ["prose", "Dear reader", "not a manifest"],
  ["an errored plan", { ...JSON.parse(PLAN), errored: true }, "planning failed"],
  ["a plan of a later format", { ...JSON.parse(PLAN), format_version: "2.0" }, "later release"],
  ["an old state", { version: 3, serial: 1, modules: [] }, "version 4"],
  ["an encrypted state", { serial: 1, lineage: "x", encrypted_data: "x" }, "tofu state pull"],
  ["UTF-16 with no mark", Buffer.from(PLAN, "utf16le"), "byte order mark"],
  ["Latin-1", Buffer.from("instances:\n  café: {}\n", "latin1"), /input:2:6: .*UTF-8/],
  ["broken YAML", "instances:\n  a: [\n", /input:\d+:\d+: .*YAML/],
  ["two manifests", "instances: {}\n---\ninstances: {}\n", "several YAML documents"],
])("a file that is %s gets exit 2 and one line that names it and the cause", (_, content, cause) => {
  const { status, stdout, stderr } = checkFile(content);
  expect([status, stdout]).toEqual([2, ""]);
  expect(stderr).toMatch(/^rocketmq-iac: input[^\n]*\n$/);
  expect(stderr).toMatch(cause);
});

test("a missing file, a syntax error and a mistyped option get exit 2", () => {
  const cwd = folderWith({ "infra/main.tf": "locals {" });
  const stderr = (...args: string[]) => {
    const result = cli(args, { cwd });
    return result.status === 2 && result.stderr;
  };
  expect(stderr("check", "absent")).toContain("absent: no such file");
  expect(stderr("check", "infra")).toContain("infra/main.tf:1:");
  expect(stderr("check")).toContain("no cdktf.out or rocketmq.yaml");
  expect(stderr("check", "infra", "--format", "xml")).toContain("text, json, sarif");
  expect(stderr("chek")).toContain("Did you mean check?");
  expect(stderr("explain", "data-los")).toContain('did you mean "data-loss"?');
});

describe("limits hold under a small heap", () => {
  const refusal = (file: string) => {
    const { status, stderr } = run(process.execPath, ["--max-old-space-size=128", CLI, "check", file]);
    return status === 2 && stderr;
  };

  test("size", () => {
    const file = fileWith("");
    truncateSync(file, 501 * 2 ** 20);
    expect(refusal(file)).toContain("limit of 500 MB");
  });

  test("nesting", () => {
    expect(refusal(fileWith('{"a":[[],'.repeat(3e6)))).toContain("deeper than the limit of 500");
    expect(refusal(fileWith(`instances: ${"[".repeat(1e6)}`))).toMatch(/YAML.*500/);
  });

  test("aliases", () => {
    const levels = Array.from(
      { length: 30 },
      (_, index) => `  a${index + 1}: &a${index + 1} [${Array(9).fill(`*a${index}`).join(", ")}]`,
    );
    expect(refusal(fileWith(`instances:\n  a0: &a0 [x]\n${levels.join("\n")}\n`))).toContain("aliases add more than");
    expect(refusal(fileWith("instances: &a\n  self: *a\n"))).toMatch(/alias/);
  });

  test("count", () =>
    expect(refusal(fileWith(terraform({ topics: { t: topic("t", { count: 1e9 }) } })))).toContain(
      "limit of 1,000,000 resources",
    ));
});

describe("no output holds a secret", () => {
  const SECRET = "hunter2";
  const HEAD = "instances:\n  mq:\n    spec: rmq.p2.4xlarge\n    vpcId: v\n    vswitchIds: [v]\n";
  const document = terraform({
    provider: { alicloud: { secret_key: SECRET } },
    instances: { mq: instance({ product: { storage_secret_key: SECRET } }) },
    groups: { g: group("g") },
    resources: { [ACCOUNT]: { a: { instance_id: MQ, username: "app", password: SECRET } } },
  });
  const named = terraform({
    topics: { t: topic(`${SECRET}.x`, { message_type: "DELAY" }) },
    groups: { g: group("g", nameOf("t")) },
  });
  const [plan, state] = [firstPlanOf(named), stateOf(named)];
  plan.resource_changes[1].change.after_sensitive = { topic_name: true };
  (state.resources[1] as any).instances[0].sensitive_attributes = [[{ type: "get_attr", value: "topic_name" }]];

  test.each([
    ["a parse error", `{"password": ${SECRET}}`],
    ["a parse error near it", `{"password": "${SECRET}",, "a": 1}`],
    ["a YAML error", `${HEAD}    accounts:\n      app: { password: "${SECRET}\n`],
    ["a password that looks like an alias", `${HEAD}    accounts:\n      app:\n        password: *${SECRET}\n`],
    ["a password that looks like a tag", `${HEAD}    accounts:\n      app:\n        password: !${SECRET}\n`],
    ["a literal password", `${HEAD}    accounts:\n      a: { password: ${SECRET} }\n`],
    [
      "a mistyped password",
      `${HEAD}    accounts:\n      a: { pasword: ${SECRET} }\n      bcd: ${SECRET}\n      efg: { password: x,${SECRET} }\n`,
    ],
    ["a one-line manifest", JSON.stringify(manifest({ topics: { "a.b": {} }, accounts: { app: { pw: SECRET } } }))],
    ["a one-line configuration", JSON.stringify(document)],
    ["a configuration", document],
    ["a plan", firstPlanOf(document)],
    ["a plan with a sensitive name", plan],
    ["a state with a sensitive name", state],
    ["a state", stateOf(document)],
  ])("%s", (_, input) => {
    const cwd = folderWith({ input, other: terraform() });
    const commands = [
      ["check", "input"],
      ["check", "input", "--format", "json"],
      ["graph", "input"],
      ["budget", "input"],
      ["import", "input"],
      ["rollout", "other", "--against", "input"],
    ];
    const outputs = commands.map((args) => cli(args, { cwd })).map(({ stdout, stderr }) => stdout + stderr);
    expect(outputs.filter((output) => output === "" || output.includes(SECRET))).toEqual([]);
  });

  test("and a masked name still gets its verdict, in every format", () => {
    for (const format of FORMATS)
      expect(checkFile(plan, "--format", format)).toMatchObject({
        status: 1,
        stdout: expect.stringMatching(/^(?![^]*hunter2)[^]*dead-letter-topic-type/),
      });
  });
});
