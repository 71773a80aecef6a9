import { symlinkSync } from "node:fs";
import path from "node:path";
import { check } from "../../../lib/validator";
import { cli } from "../../support/cli";
import { folderWith } from "../../support/files";
import { errorsOf, essenceOf, outcomes } from "../../support/verdicts";
import { call, checkSource, folderOf, group, stateWith, TOPIC, topic, topicsOf } from "./hcl";

const json = (label: string, name: string) => ({
  resource: { [TOPIC]: { [label]: { instance_id: "rmq-1", topic_name: name, message_type: "NORMAL" } } },
});

test("a folder is read as the engines read it", () => {
  const files = {
    "a.tf": topic("a"),
    "b.tf.json": json("b", "b"),
    "c.tf": topic("c", '"shadowed"'),
    "c.tofu": topic("c"),
    "d.tf.json": json("d", "shadowed"),
    "d.tofu.json": json("d", "d"),
    ".hidden.tf": topic("hidden"),
    "old.tf.bak": topic("backup"),
    "below/main.tf": topic("below"),
  };
  expect(topicsOf(files)).toEqual({ a: "a", b: "b", c: "c", d: "d" });
});

test("a byte order mark, CRLF and UTF-16 change nothing", () => {
  const text = `# 死信\n${topic("d", '"d"', "", '"DELAY"')}${group("g", `${TOPIC}.d.topic_name`)}`;
  const saved = `\uFEFF${text.replaceAll("\n", "\r\n")}`;
  const expected = essenceOf(checkSource(text));
  expect(expected.findings[0]).toContain("dead-letter-topic-type");
  expect(essenceOf(checkSource(saved))).toEqual(expected);
  expect(essenceOf(checkSource({ "main.tf": Buffer.from(saved, "utf16le") }))).toEqual(expected);
});

test("lines that end in CR alone are refused, since a comment would hide them", () => {
  expect(() => checkSource(`# Topics${topic("t")}`.replaceAll("\n", "\r"))).toThrow("end in CR alone");
});

test("a resource that is declared twice is refused, with both places", () => {
  expect(() => checkSource({ "a.tf": topic("t"), "b.tf": topic("t") })).toThrow(
    /b\.tf:2:1: .* declared twice.*a\.tf:2:1/,
  );
});

describe("an override file", () => {
  const override = (body: string) => `resource "${TOPIC}" "t" {\n${body}\n}\n`;

  test("replaces arguments, locals, defaults and a module's inputs", () => {
    const files = {
      "a_override.tf": `${override('topic_name = "${local.a}-${var.b}"')}locals { a = "new" }\nvariable "b" { default = "too" }\nmodule "m" { name = "given" }`,
      "main.tf": `${topic("t")}locals { a = "old" }\nvariable "b" { default = "old" }\n${call("m", "./m", 'name = "old"')}`,
      "m/main.tf": `variable "name" {}${topic("t", "var.name")}`,
    };
    expect(topicsOf(files)).toEqual({ t: "new-too", "module.m.t": "given" });
  });

  test("merges lifecycle argument by argument", () => {
    const files = {
      "main.tf": topic("t", '"t"', "lifecycle { ignore_changes = [message_type] }", '"FIFO"'),
      "override.tf": override("lifecycle { prevent_destroy = true }"),
    };
    expect(errorsOf(checkSource(files, topic("t")))).toEqual([]);
    files["override.tf"] = override("lifecycle { ignore_changes = [remark] }");
    expect(errorsOf(checkSource(files, topic("t")))).toEqual(["data-loss"]);
  });

  test("replaces a nested block whole, and its references with it", () => {
    const policy = 'retry_policy = "DefaultRetryPolicy"\nmax_retry_times = 3\ndead_letter_target_topic = "d"';
    const files = {
      "main.tf": topic("d") + group("g", `${TOPIC}.d.topic_name`),
      "override.tf": `resource "alicloud_rocketmq_consumer_group" "g" {\ndynamic "consume_retry_policy" {\nfor_each = [1]\ncontent {\n${policy}\n}\n}\n}\n`,
    };
    expect(errorsOf(checkSource(files))).toEqual(["dead-letter-unordered"]);
  });
});

describe("file()", () => {
  const reading = (file: string) => topic("t", `trimspace(file("${file}"))`);
  const nameIn = (root: string) =>
    JSON.stringify(cli(["graph", "infra"], { cwd: path.join(root, "repository") }).stdout);

  test("reads beside a module", () => {
    const files = { "main.tf": call("m", "./m"), "m/main.tf": reading("${path.module}/name"), "m/name": "orders\n" };
    expect(topicsOf(files)).toEqual({ "module.m.t": "orders" });
  });

  test.each([
    ["../name", true],
    ["../../name", false],
    ["link", false],
    ["../.git/name", false],
  ])("reads %s: %s", (file, isRead) => {
    const root = folderWith({
      name: "content",
      "repository/name": "content",
      "repository/.git/name": "content",
      "repository/infra/main.tf": reading(file),
    });
    symlinkSync(path.join(root, "name"), path.join(root, "repository/infra/link"));
    expect(nameIn(root).includes("content")).toBe(isRead);
  });
});

test("the files beside what `synth` writes are part of its stack", () => {
  const cwd = folderWith({
    "mq.yaml": "existingInstances:\n  mq: { instanceId: rmq-1 }\n",
    "out/extra.tf": topic("audit"),
    ...stateWith([undefined, "audit", "audit"]),
  });
  const synth = (out: string) => cli(["synth", "mq.yaml", "--out", out, "--against", "terraform.tfstate"], { cwd });
  expect([synth("out").status, synth("elsewhere").status]).toEqual([0, 1]);
});

test("the configuration is found from the input's folder upwards", () => {
  const root = folderOf({
    "infra/main.tf": topic("d") + group("g", `${TOPIC}.d.topic_name`),
    ".rocketmq-iac.yaml": "rules: { dead-letter-unmonitored: error }\n",
  });
  expect(outcomes(check(path.join(root, "infra")), "dead-letter-unmonitored")).toEqual(["error topic.d"]);
});

test("a fault in something that RocketMQ does not need costs nothing", () => {
  const other = 'resource "other" "x" {\n  count = 1e12\n  name = nothing(local.absent)\n}\n';
  expect(checkSource(topic("t") + other)).toMatchObject({ findings: [], unchecked: [] });
});

test("an argument that Terraform would refuse is listed with the cause", () => {
  const { unchecked } = checkSource(`locals { names = {} }${"\n"}${topic("t", "local.names.absent")}`);
  expect(unchecked).toContainEqual(expect.objectContaining({ reason: expect.stringContaining("no such attribute") }));
});
