import { cpSync, existsSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { bytesOf, editedFiles } from "../../lib/io/text-edits";
import { formatReview, review } from "../../lib/validator";
import { ENGINES, standIn } from "../stand-in";
import { cli, commitAll, succeed } from "../support/cli";
import { folderWith, RECORDINGS, writeInto } from "../support/files";
import { describeWith } from "../support/programs";
import { call, group, PROVIDER, topic } from "./source";

type Files = Record<string, string>;

const DEAD = "alicloud_rocketmq_topic.dead";
const FIXABLE = ["address-changed", "dead-letter-unordered"];
const read = (folder: string, name: string) => readFileSync(path.join(folder, name), "utf8");

/** Makes the fixes, and gives the files afterwards and the fixable rules that still fire. */
function fixed(files: Files, before?: Files, input = "") {
  const folder = folderWith(files);
  const against = before && path.join(folderWith(before), input);
  const check = () => review(path.join(folder, input), { against, config: false });
  const edited = editedFiles([...check().fixes().values()].map(({ edit }) => edit));
  writeInto("/", Object.fromEntries(edited.map((each) => [path.resolve(each.file), bytesOf(each)])));
  const again = check();
  expect(again.fixes().size).toBe(0);
  const left = again.report.findings.map(({ rule }) => rule).filter((rule) => FIXABLE.includes(rule));
  return { files: Object.fromEntries(Object.keys(files).map((name) => [name, read(folder, name)])), left };
}

const REMOTE = {
  ".terraform/modules/modules.json": JSON.stringify({
    Modules: [{ Key: "a", Source: "git::https://example.invalid/a.git", Dir: ".terraform/modules/a" }],
  }),
};
const remoteCall = (more = "") => call("a", more, "git::https://example.invalid/a.git");

describe("a group that does not wait for its topic", () => {
  const fixedMain = (main: string) => {
    const { files, left } = fixed({ "main.tf": main });
    expect(left).toEqual([]);
    return files["main.tf"];
  };

  test.each(['"dead"', "var.name"])("gets a reference in place of %s, which is the topic's own expression", (name) => {
    const rest = `variable "name" { default = "dead" }\n${topic("dead", name)}`;
    expect(fixedMain(rest + group(name))).toBe(rest + group(`${DEAD}.topic_name`));
  });

  test.each([
    [
      "has a name that another var file could change",
      `variable "name" { default = "dead" }\n${topic("dead", "var.name")}`,
    ],
    ["has keys", topic("dead", "each.key", 'for_each = toset(["dead"])')],
    ["has a count", topic("dead", '"dead"', "count = 1")],
  ])("gets depends_on when the topic %s", (_, rest) => {
    expect(fixedMain(rest + group('"dead"'))).toBe(
      `${rest}${group('"dead"').slice(0, -2)}\n  depends_on = [${DEAD}]\n}\n`,
    );
  });

  test.each([
    ["[]", `[${DEAD}]`],
    ["[terraform_data.x]", `[${DEAD}, terraform_data.x]`],
    ["[ # why\n  terraform_data.x # first\n]", `[ # why\n  ${DEAD},\n  terraform_data.x # first\n]`],
  ])("keeps what depends_on = %j has", (list, wanted) => {
    const rest = `resource "terraform_data" "x" {}\n${topic("dead", '"dead"', "count = 1")}`;
    expect(fixedMain(rest + group('"dead"', `depends_on = ${list}`))).toBe(
      rest + group('"dead"', `depends_on = ${wanted}`),
    );
  });

  test("gets one depends_on for all its keys, whatever topics they name", () => {
    const groups = group("each.key", 'for_each = toset(["a", "b"])', "each.key");
    expect(fixedMain(topic("a", '"a"') + topic("b", '"b"') + groups)?.match(/depends_on.*/g)).toEqual([
      "depends_on = [alicloud_rocketmq_topic.a, alicloud_rocketmq_topic.b]",
    ]);
  });

  test("is fixed although its topic waits for another group that is fixed too", () => {
    const first = topic("a", '"a"') + group('"a"', "", '"first"').replace('"g"', '"first"');
    const second = topic("b", '"b"', "depends_on = [alicloud_rocketmq_consumer_group.first]") + group('"b"');
    expect(fixedMain(first + second)?.match(/alicloud_rocketmq_topic\.\w\.topic_name/g)).toHaveLength(2);
  });

  test("waits for the module that holds the topic", () => {
    const { files, left } = fixed({
      "main.tf": call("a") + group('"dead"'),
      "service/main.tf": topic("dead", '"dead"'),
    });
    expect([files["main.tf"], left]).toEqual([expect.stringContaining("depends_on = [module.a]"), []]);
  });

  test("in a module from elsewhere gets the reference from its caller", () => {
    const inside = { ...REMOTE, ".terraform/modules/a/main.tf": `variable "dead" {}\n${group("var.dead")}` };
    expect(fixed({ ...inside, "main.tf": topic("dead", '"dead"') + remoteCall('dead = "dead"') })).toEqual({
      files: { ...inside, "main.tf": topic("dead", '"dead"') + remoteCall(`dead = ${DEAD}.topic_name`) },
      left: [],
    });
  });

  test.each([
    [
      "both are in a module from elsewhere",
      { ...REMOTE, ".terraform/modules/a/main.tf": topic("dead", '"dead"') + group('"dead"'), "main.tf": remoteCall() },
    ],
    [
      "the edit would make a cycle",
      { "main.tf": topic("dead", '"dead"', "depends_on = [alicloud_rocketmq_consumer_group.g]") + group('"dead"') },
    ],
  ])("is left alone when %s", (_, files) => expect(fixed(files)).toEqual({ files, left: ["dead-letter-unordered"] }));
});

describe("a new address", () => {
  const moved = (from: string, to: string) =>
    `\nmoved {\n  from = alicloud_rocketmq_topic.${from}\n  to   = alicloud_rocketmq_topic.${to}\n}\n`;
  const keyed = (label: string) => topic(label, "each.key", 'for_each = toset(["a", "b"])');

  test("gets one moved block for all the keys of a renamed block", () => {
    expect(fixed({ "main.tf": `${keyed("new")}\n# end\n` }, { "main.tf": keyed("old") })).toEqual({
      files: { "main.tf": `${keyed("new")}${moved("old", "new")}\n# end\n` },
      left: [],
    });
  });

  test("gets a moved block for each key when count becomes for_each", () => {
    const before = { "main.tf": topic("t", '["a", "b"][count.index]', "count = 2") };
    expect(fixed({ "main.tf": keyed("t") }, before)).toEqual({
      files: { "main.tf": keyed("t") + moved("t[0]", 't["a"]') + moved("t[1]", 't["b"]') },
      left: [],
    });
  });

  // Terraform does not move a block onto one that is in the state, whatever keys the two have.
  test("gets a moved block for each key when the new block is deployed already", () => {
    const withKeys = (label: string, keys: string) => topic(label, "each.key", `for_each = toset(${keys})`);
    const merged = withKeys("new", '["a", "b"]');
    const before = { "main.tf": withKeys("old", '["a"]') + withKeys("new", '["b"]') };
    expect(fixed({ "main.tf": merged }, before)).toEqual({
      files: { "main.tf": merged + moved('old["a"]', 'new["a"]') },
      left: [],
    });
  });

  test.each([
    ["ends at the new address", moved("mistyped", "new")],
    ["starts at the new address", moved("new", "other")],
  ])("is left alone when another moved block %s, since Terraform would refuse the two", (_, block) => {
    const files = { "main.tf": topic("new", '"a"') + block };
    expect(fixed(files, { "main.tf": topic("old", '"a"') })).toEqual({ files, left: ["address-changed"] });
  });

  test("inside the user's module gets its moved block there, once", () => {
    const files = (label: string) => ({
      "main.tf": call("a", 'name = "a"') + call("b", 'name = "b"'),
      "service/main.tf": `variable "name" {}\n${topic(label, "var.name")}`,
    });
    const wanted = { ...files("new"), "service/main.tf": files("new")["service/main.tf"] + moved("old", "new") };
    expect(fixed(files("new"), files("old"))).toEqual({ files: wanted, left: [] });
  });

  test("inside a module from elsewhere gets its moved block in the root module", () => {
    const after = { ...REMOTE, ".terraform/modules/a/main.tf": topic("t", '"a"'), "main.tf": remoteCall() };
    const { files, left } = fixed(after, { "main.tf": topic("t", '"a"') });
    expect([files, left]).toEqual([
      { ...after, "main.tf": expect.stringContaining("to   = module.a.alicloud_rocketmq_topic.t\n") },
      [],
    ]);
  });

  const manifest = (key: string, entry: string) =>
    `existingInstances:\n  ${key}:\n    instanceId: rmq-1\n    topics:\n      ${entry}\n`;
  const MOVED_FROM = "movedFrom: alicloud_rocketmq_topic.old__orders";

  test.each([
    ["orders: {}", `orders: { ${MOVED_FROM} }`],
    ["orders: # the main one", `orders: { ${MOVED_FROM} } # the main one`],
    ["orders: { remark: x }", `orders: { ${MOVED_FROM}, remark: x }`],
    ["orders:\n        # why\n        remark: x", `orders:\n        # why\n        ${MOVED_FROM}\n        remark: x`],
  ])("in a manifest, %j gets movedFrom", (entry, wanted) => {
    const result = fixed({ "m.yaml": manifest("new", entry) }, { "m.yaml": manifest("old", entry) }, "m.yaml");
    expect(result).toEqual({ files: { "m.yaml": manifest("new", wanted) }, left: [] });
  });

  test("in a manifest, settings that an alias shares are left alone", () => {
    const files = (key: string) => ({ "m.yaml": manifest(key, "orders: &same {}\n      pay: *same") });
    expect(fixed(files("new"), files("old"), "m.yaml").files).toEqual(files("new"));
  });

  test("in a JSON manifest, the file stays JSON", () => {
    const files = (key: string) => ({
      "m.json": JSON.stringify(
        { existingInstances: { [key]: { instanceId: "rmq-1", topics: { orders: { remark: "x" } } } } },
        null,
        2,
      ),
    });
    const { files: after, left } = fixed(files("new"), files("old"), "m.json");
    expect([JSON.parse(after["m.json"] as string).existingInstances.new.topics.orders.movedFrom, left]).toEqual([
      "alicloud_rocketmq_topic.old__orders",
      [],
    ]);
  });
});

describeWith(["git"], "the command", () => {
  const saved = (text: string) => `\uFEFF${text.replaceAll("\n", "\r\n")}`;
  const source = (label: string) => saved(`# 订单\n${topic(label, '"dead"', "count = 1")}${group('"dead"')}`);

  function repository() {
    const root = folderWith({ "infra/main.tf": source("old") });
    commitAll(root);
    return { root, cwd: path.join(writeInto(root, { "infra/main.tf": source("dead") }), "infra") };
  }

  test("--fix keeps line endings and the byte order mark, and a second run changes nothing", () => {
    const { cwd } = repository();
    const args = ["check", ".", "--against", "git:HEAD"];
    expect(cli(args, { cwd })).toMatchObject({
      status: 1,
      stdout: expect.stringContaining("--fix can fix 2 findings"),
    });
    expect(cli([...args, "--fix"], { cwd })).toMatchObject({ status: 0, stderr: "Fixed 2 findings in main.tf.\n" });
    const text = read(cwd, "main.tf");
    expect(text.replace(/\r\nmoved \{[^}]*\}\r\n|\r\n {2}depends_on.*\r\n/g, "")).toBe(source("dead"));
    expect(cli([...args, "--fix"], { cwd })).toMatchObject({ status: 0, stderr: "" });
    expect(read(cwd, "main.tf")).toBe(text);
  });

  test("--diff writes nothing, and git apply makes the same edits from it", () => {
    const [shown, edited] = [repository(), repository()];
    const { status, stdout } = cli(["check", ".", "--against", "git:HEAD", "--diff"], { cwd: shown.cwd });
    expect([status, read(shown.cwd, "main.tf")]).toEqual([1, source("dead")]);
    succeed("git", ["apply"], { cwd: shown.cwd, input: stdout });
    cli(["check", ".", "--against", "git:HEAD", "--fix"], { cwd: edited.cwd });
    expect(read(shown.cwd, "main.tf")).toBe(read(edited.cwd, "main.tf"));
  });

  test("a file that is not UTF-8 is not edited", () => {
    const bytes = Buffer.concat([
      Buffer.from([0x23, 0xb6, 0xa9, 0x0a]),
      Buffer.from(topic("dead", '"dead"') + group('"dead"')),
    ]);
    const cwd = folderWith({ "main.tf": bytes });
    expect(cli(["check", ".", "--fix"], { cwd })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("UTF-8"),
    });
    expect(readFileSync(path.join(cwd, "main.tf"))).toEqual(bytes);
  });
});

test("SARIF carries the same fix", () => {
  const folder = folderWith({ "main.tf": topic("dead", '"dead"') + group('"dead"') });
  const { results } = JSON.parse(formatReview(review(folder, { config: false }), "sarif")).runs[0];
  expect(results.flatMap(({ fixes = [] }: any) => fixes)).toMatchObject([
    {
      artifactChanges: [
        {
          artifactLocation: { uri: expect.stringMatching(/main\.tf$/) },
          replacements: [
            {
              deletedRegion: { startLine: 13, startColumn: 32, endLine: 13, endColumn: 38 },
              insertedContent: { text: `${DEAD}.topic_name` },
            },
          ],
        },
      ],
    },
  ]);
});

describeWith([...ENGINES], "with the engines", () => {
  const withSource = readdirSync(RECORDINGS).filter((name) => existsSync(path.join(RECORDINGS, name, "src")));

  test.each(withSource)("the source of %s is valid after --fix", async (name) => {
    const engine = await standIn();
    const recording = path.join(RECORDINGS, name);
    cpSync(path.join(recording, "src"), engine.folder, { recursive: true });
    const state = path.join(recording, "before.tfstate");
    const { status } = cli(["check", ".", "--fix", ...(existsSync(state) ? ["--against", state] : [])], {
      cwd: engine.folder,
    });
    expect(status).toBeLessThan(2);
    await engine.succeed("terraform", ["get"]);
    expect(await engine.succeed("terraform", ["validate", "-no-color"])).toContain("Success");
  });

  test.each(ENGINES)("%s plans no call after the fixes", async (name) => {
    const files = (label: string) => ({
      "main.tf": PROVIDER + call("a") + topic(label, "each.key", 'for_each = toset(["x", "y"])') + group('"dead"'),
      "service/main.tf": PROVIDER + topic(label, '"dead"'),
    });
    const engine = await standIn(files("old"));
    engine.service.create("Instance", {}, "rmq-1");
    await engine.succeed(name, ["get"]);
    await engine.apply(name, ["-target=module.a"]);
    expect((await engine.apply(name)).status).toBe(0);
    engine.write(files("new"));
    expect(cli(["check", ".", "--against", "terraform.tfstate", "--fix"], { cwd: engine.folder }).status).toBe(0);
    const { resource_changes } = JSON.parse(await engine.plan(name));
    expect(resource_changes.map(({ change }: any) => change.actions.join())).toEqual(Array(4).fill("no-op"));
  });
});
