import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { judgePaths } from "../../lib/review";
import { rolloutOf } from "../../lib/rollout/rollout";
import { BEFORE, hclShop, RETARGETED, RETYPED } from "../deploy/hcl-module";
import { cli, commitAll, succeed } from "../support/cli";
import { folderWith, writeInto } from "../support/files";

type Source = Record<string, string>;

const APPROVALS = {
  ".rocketmq-iac.yaml": {
    approvals: [
      { resource: "dead", loss: "deletion", reason: "drained" },
      { resource: "dead", loss: "replacement", to: "FIFO", reason: "drained" },
    ],
  },
};

const edited = (source: Source, edit: (text: string) => string) =>
  Object.fromEntries(Object.entries(source).map(([name, text]) => [name, edit(text)]));

/** A repository whose last commit is deployed, and whose work tree is wanted. */
function repository(deployed: Source, wanted: Source, more: object = APPROVALS) {
  const cwd = folderWith(deployed);
  commitAll(cwd);
  return writeInto(cwd, { ...wanted, ...more });
}

const rollout = (cwd: string, ...args: string[]) => cli(["rollout", ".", "--against", "git:HEAD", ...args], { cwd });
const checkStatus = (cwd: string) => cli(["check", ".", "--against", "git:HEAD"], { cwd }).status;

function flat(name: string, target: string, lifecycle = "") {
  return {
    "main.tf": `resource "alicloud_rocketmq_topic" "dead" {
\tinstance_id = "rmq-1" # the shared instance
\ttopic_name = "${name}"
\tmessage_type = "NORMAL"
${lifecycle}}

resource "alicloud_rocketmq_consumer_group" "billing" {
\tinstance_id = "rmq-1"
\tconsumer_group_id = "billing"
\tdelivery_order_type = "Concurrently"
\tconsume_retry_policy {
\t\tretry_policy = "DefaultRetryPolicy"
\t\tmax_retry_times = 16
\t\tdead_letter_target_topic = ${target}
\t}
}`,
  };
}

const REFERENCE = "alicloud_rocketmq_topic.dead.topic_name";
const onWindows = (source: Source) => edited(source, (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`);

test.each([
  ["a retarget of keys in a module", BEFORE, RETARGETED],
  ["a retype of a key in a module", BEFORE, RETYPED],
  ["a retype in files with CRLF and a BOM", onWindows(BEFORE), onWindows(RETYPED)],
  ["a rename of a topic that a group names by text", flat("dead", '"dead"'), flat("failed", '"failed"')],
])("for %s, git apply takes the output, and makes a change that check passes", (_, deployed, wanted) => {
  const cwd = repository(deployed, wanted);
  expect(checkStatus(cwd)).toBe(1);
  const { status, stdout } = rollout(cwd);
  expect(status).toBe(0);
  succeed("git", ["apply"], { cwd, input: stdout });
  expect(checkStatus(cwd)).toBe(0);
  succeed("git", ["apply", "-R"], { cwd, input: stdout });
  for (const [name, text] of Object.entries(wanted)) expect(readFileSync(path.join(cwd, name), "utf8")).toBe(text);
});

function firstPatch(deployed: Source, wanted: Source) {
  const config = path.join(folderWith(APPROVALS), ".rocketmq-iac.yaml");
  return rolloutOf(judgePaths(folderWith(wanted), { against: folderWith(deployed), config })).steps[0];
}

test("a step keeps the group that may be the reader, beside its topic in the module", () => {
  expect(firstPatch(BEFORE, RETARGETED)?.patch).toMatch(
    /shop\/rocketmq_iac_step\.tf[^]*topic_name += "dead"[^]*consumer_group_id += "dead-reader"/,
  );
});

test("a lifecycle block on one line is opened up for the new attribute", () => {
  const lifecycle = "\tlifecycle { ignore_changes = [remark] }\n";
  expect(firstPatch(flat("dead", REFERENCE, lifecycle), flat("failed", REFERENCE, lifecycle))?.patch).toContain(
    "+\tlifecycle {\n+\t  ignore_changes = [remark]\n+\t  create_before_destroy = true\n+\t}\n",
  );
});

test("a module with several instances is never edited: its steps are sentences, with no remark", () => {
  const twice = (source: Source) => edited(source, (text) => text.replace('  source = "./shop"', "$&\n  count = 1"));
  const step = firstPatch(twice(BEFORE), twice(RETYPED));
  expect(step?.patch).toBeUndefined();
  expect(step?.edits.join("\n")).toMatch(/Add a temporary NORMAL topic "dead-temp", and a group/);
});

test("a root in JSON whose topic is in a module gets its steps as commands", () => {
  const inJson = (source: Source, topics: object, groups: object) => ({
    "shop/main.tf": source["shop/main.tf"] as string,
    "main.tf.json": JSON.stringify({ module: { shop: { source: "./shop", topics, groups } } }),
  });
  const step = firstPatch(
    inJson(BEFORE, { dead: "NORMAL" }, { billing: "dead" }),
    inJson(BEFORE, { failed: "NORMAL" }, { billing: "failed" }),
  );
  expect(step?.commands).toEqual([
    expect.stringContaining(`-target='module.shop.alicloud_rocketmq_topic.all["failed"]'`),
  ]);
});

test("a step whose loss is not approved gets no diff", () => {
  const { status, stdout } = rollout(repository(flat("dead", REFERENCE), flat("failed", REFERENCE), {}));
  expect({ status, stdout }).toEqual({ status: 1, stdout: expect.stringContaining("Still to approve") });
  expect(stdout).not.toContain("diff --git");
});

test("--out writes a patch for each step but the last, and each passes check against the one before", () => {
  const cwd = repository(
    hclShop({ dead: "NORMAL" }, { billing: "dead" }),
    hclShop({ dead: "FIFO" }, { billing: "dead" }),
  );
  const steps = folderWith();
  expect(rollout(cwd, "--out", steps).status).toBe(0);
  for (const patch of ["step-1.patch", "step-2.patch"]) {
    succeed("git", ["apply", path.join(steps, patch)], { cwd });
    expect(checkStatus(cwd)).toBe(0);
    commitAll(cwd);
    succeed("git", ["apply", "-R", path.join(steps, patch)], { cwd });
  }
  expect([checkStatus(cwd), existsSync(path.join(steps, "step-3.patch"))]).toEqual([0, false]);
});

test("a loss that only a step shows is asked for, so that no step goes without its patch unnoticed", () => {
  const moved = (text: string) => text.replace('"dead" {', '"failed" {').replace(".dead.", ".failed.");
  const wanted = edited(flat("dead", REFERENCE), (text) => moved(text).replace("NORMAL", "FIFO"));
  const cwd = repository(flat("dead", REFERENCE), wanted, {});
  expect(rollout(cwd, "--out", "steps")).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('resource: "dead", loss: replacement, to: "FIFO"'),
  });
  writeInto(cwd, APPROVALS);
  expect(rollout(cwd, "--out", "steps").status).toBe(0);
  expect(existsSync(path.join(cwd, "steps/step-2.patch"))).toBe(true);
});
