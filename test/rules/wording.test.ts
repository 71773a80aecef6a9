import { readFileSync } from "node:fs";
import { check } from "../../lib/validator";
import {
  ACCOUNT,
  acl,
  ACL,
  CREATE_FIRST,
  group,
  GROUP,
  instance,
  INSTANCE,
  MQ,
  nameOf,
  ref,
  terraform,
  topic,
  TOPIC,
} from "../support/builders";
import { firstPlanOf, stateOf } from "../support/engine";
import { folderWith, RECORDINGS } from "../support/files";
import { checked } from "../support/verdicts";

/** Each finding of the rule as a user reads it: what is wrong, the line that it points at, and the fix. */
function worded({ findings, unchecked }: ReturnType<typeof check>, rule: string) {
  const found = findings
    .filter((finding) => finding.rule === rule)
    .map(({ severity, message, excerpt, help }) => `${severity}: ${message}\n  at ${excerpt?.trim()}\n  ${help}`);
  return [
    ...found,
    ...unchecked.filter((entry) => entry.rule === rule).map(({ reason }) => `not checked: ${reason}`),
  ].join("\n");
}

const recorded = (name: string) => readFileSync(`${RECORDINGS}/${name}/plan.json`, "utf8");

test("invalid-value, for each kind of fault", () => {
  const instances = {
    mq: instance({
      series_code: "standard",
      vpc: { vswitches: [{ vswitch_id: "$${x}" }] },
      internet: { internet_spec: "enable", flow_out_type: "payByBandwidth", flow_out_bandwidth: 0 },
    }),
    serverless: instance({
      series_code: "standard",
      sub_series_code: "serverless",
      payment_type: "Subscription",
      product: { msg_process_spec: "rmq.s3.nxlarge" },
      vpc: { vswitches: undefined },
    }),
    single: instance({ sub_series_code: "single_node", product: { send_receive_ratio: "0.3x" } }),
    ultimate: instance({
      series_code: "ultimate",
      sub_series_code: "single_node",
      product: { msg_process_spec: "rmq.u2.10xlarge" },
    }),
    shapeless: instance({ network_info: [], product_info: "big", remark: { a: 1 }, instance_name: ["a"] }),
  };
  const topics = {
    a: topic("TBW102"),
    b: topic("rmq_sys_b"),
    c: topic("c_REPLY_TOPIC"),
    d: topic("d".repeat(61)),
    e: topic("e", { remark: "", colour: "red" }),
  };
  const resources = {
    [ACCOUNT]: { a: { instance_id: MQ, username: "x", password: "hunter2" } },
    [ACL]: { a: acl({ actions: ["All"] }) },
  };
  expect(worded(checked(terraform({ instances, topics, resources })), "invalid-value")).toMatchSnapshot();
});

test("data-loss, for each kind of loss", () => {
  const other = { instance_id: ref(`${INSTANCE}.other.id`) };
  const before = {
    instances: {
      mq: instance(),
      other: instance(),
      bare: instance({ vpc: { security_group_ids: "sg" }, product: { storage_secret_key: "hunter2" } }),
      gone: instance({ payment_type: "Subscription" }),
      unsure: instance(),
    },
    topics: {
      a: topic("a"),
      b: topic("b"),
      c: topic("c", { remark: "rocketmq_iac_rollout_stand_in" }),
      d: topic("d", { instance_id: ref(`${INSTANCE}.gone.id`) }),
    },
    groups: { g: group("g"), h: group("h") },
  };
  const bare = instance({
    vpc: { vpc_id: ref("alicloud_vpc.new.id"), vswitches: [{ vswitch_id: "x" }, { vswitch_id: "y" }] },
    product: { storage_secret_key: "hunter3" },
  });
  const after = {
    instances: { mq: instance(), other: instance(), bare, unsure: instance({ vpc: { vpc_id: ref("var.vpc") } }) },
    topics: { a: topic("a", { message_type: "FIFO" }), b: topic("renamed"), fresh: topic("fresh") },
    groups: { g: group("g", undefined, other) },
    resources: { alicloud_vpc: { new: {} } },
  };
  expect(worded(checked(terraform(after), { against: stateOf(terraform(before)) }), "data-loss")).toMatchSnapshot();
});

test("a stack removed whole is pointed out by its gravest loss, and approving the grave ones settles it", () => {
  const on = { instance_id: "rmq-1" };
  const folder = folderWith({
    "new/manifest.json": { stacks: {} },
    "new/stacks/.keep": "",
    "terraform.team.tfstate": stateOf(
      terraform({
        instances: {},
        groups: { a: group("a", undefined, on) },
        topics: { z: topic("z", on), y: topic("y", on) },
      }),
    ),
  });
  const removal = (...names: string[]) => {
    const config = `${folderWith({ config: { approvals: names.map((resource) => ({ resource, loss: "deletion", reason: "drained" })) } })}/config`;
    return check(`${folder}/new`, { against: `${folder}/terraform.team.tfstate`, config }).findings;
  };
  expect(removal("z")).toMatchObject([
    {
      resource: `${TOPIC}.y`,
      message: 'stack "team" is destroyed whole: 2 topics and 1 group, with every message and offset',
    },
  ]);
  expect(removal("z", "y")).toEqual([]);
});

test.each([
  ["deletion-order", "detach-and-delete"],
  ["deletion-order", "retype"],
  ["address-changed", "count-index-shift"],
])("%s, for the plan of %s", (rule, name) => expect(worded(checked(recorded(name)), rule)).toMatchSnapshot());

test("address-changed, for a forgotten group and for names that trade places", () => {
  const before = stateOf(terraform({ topics: { a: topic("a"), b: topic("b") }, groups: { g: group("g") } }));
  const after = terraform({
    topics: { b: topic("a") },
    groups: { h: group("g") },
    removed: [{ from: `${GROUP}.g`, lifecycle: { destroy: false } }],
  });
  expect(worded(checked(after, { against: before }), "address-changed")).toMatchSnapshot();
});

test("duplicate-resource, for ACLs, which collide only if user, type and name all stay", () => {
  const withAcls = (a: object, b?: object) => terraform({ resources: { [ACL]: { a, b } } });
  expect(worded(checked(withAcls(acl(), acl())), "duplicate-resource")).toMatchSnapshot();
  const against = stateOf(withAcls(acl()));
  for (const more of [{ username: "other" }, { resource_type: "Group" }])
    expect(worded(checked(withAcls(acl({ ...more, ...CREATE_FIRST })), { against }), "duplicate-resource")).toBe("");
  (against.resources[1] as any).instances[0].status = "tainted";
  expect(worded(checked(withAcls(acl(CREATE_FIRST)), { against }), "duplicate-resource")).toContain(
    "still has the name",
  );
});

test("dead-letter-unordered, across modules and across stacks", () => {
  const plan = JSON.parse(recorded("nested-modules-first-plan"));
  plan.configuration.root_module.module_calls.service.module.module_calls.group.expressions.dead_letter_topic = {};
  expect(worded(checked(plan), "dead-letter-unordered")).toContain("through the modules' outputs and variables");
  const nested = firstPlanOf(terraform({ topics: { d: topic("d") }, groups: { g: group("g", "d") } }));
  for (const entry of nested.resource_changes) entry.address = `module.m.${entry.address}`;
  nested.configuration.root_module = { module_calls: { m: { module: nested.configuration.root_module } } };
  expect(worded(checked(nested), "dead-letter-unordered")).toContain(`= ${TOPIC}.d.topic_name`);
  const on = { instance_id: "rmq-1" };
  const app = (dependencies: string[]) =>
    folderWith({
      "manifest.json": { stacks: { a: { dependencies: [] }, b: { dependencies: ["a"] }, c: { dependencies } } },
      "stacks/a/cdk.tf.json": terraform({ instances: {}, topics: { d: topic("d", on) } }),
      "stacks/b/cdk.tf.json": {},
      "stacks/c/cdk.tf.json": terraform({ instances: {}, groups: { g: group("g", "d", on) } }),
    });
  expect(worded(check(app([]), { config: false }), "dead-letter-unordered")).toContain(
    'make stack "c" depend on stack "a"',
  );
  expect(worded(check(app(["b"]), { config: false }), "dead-letter-unordered")).toBe("");
});

test("a sensitive name is masked, and still judged", () => {
  const plan = firstPlanOf(
    terraform({
      topics: { t: topic("secret.name") },
      groups: { g: group("g", nameOf("t")), h: group("h", "secret-target") },
    }),
  );
  plan.resource_changes[1].change.after_sensitive = { topic_name: true };
  plan.resource_changes[3].change.after_sensitive = { consume_retry_policy: true };
  expect(
    ["invalid-value", "dead-letter-topic-missing"].map((rule) => worded(checked(plan), rule)).join("\n"),
  ).toMatchSnapshot();
});

test("deletion-order asks for the raw state only when that could settle every group", () => {
  const plan = JSON.parse(recorded("detach-and-delete"));
  const helpOf = () => worded(checked(plan), "deletion-order");
  expect(helpOf()).toContain("terraform state pull");
  const entry = plan.resource_changes.find(({ type }: any) => type === GROUP);
  const before = { ...entry.change.before, consumer_group_id: "stays" };
  plan.resource_changes.push({
    ...entry,
    address: `${GROUP}.stays`,
    change: { actions: ["no-op"], before, after: before },
  });
  expect(helpOf()).not.toContain("terraform state pull");
});
