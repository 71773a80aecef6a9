import { readFileSync } from "node:fs";
import path from "node:path";
import { check } from "../../lib/validator";
import { group, GROUP, INSTANCE, terraform, topic, TOPIC } from "../support/builders";
import { firstPlanOf } from "../support/engine";
import { folderWith, RECORDINGS } from "../support/files";
import { checked, errorsOf, essenceOf, findingOf, outcomes } from "../support/verdicts";

const recorded = (name: string, file = "plan.json") =>
  JSON.parse(readFileSync(path.join(RECORDINGS, name, file), "utf8"));
const changeAt = (plan: any, pattern: RegExp) =>
  plan.resource_changes.find(({ address }: any) => pattern.test(address));
const references = (...list: string[]) => ({ references: list });

/** The recorded modules, with a second new instance, so that only the references can tell which is meant. */
function nested() {
  const plan = recorded("nested-modules-first-plan");
  const root = plan.configuration.root_module;
  plan.resource_changes.push({ ...changeAt(plan, /instance/), address: `${INSTANCE}.other`, name: "other" });
  root.resources.push({ ...root.resources[0], address: `${INSTANCE}.other` });
  const service = root.module_calls.service;
  return { plan, root, service, calls: service.module.module_calls };
}

describe("in a first plan of nested modules", () => {
  test("every instance id is traced, so a wrong type is found", () => {
    const { plan } = nested();
    expect(outcomes(checked(plan), "dead-letter-topic-missing")).toEqual([]);
    changeAt(plan, /billing.*dlq/).change.after.message_type = "DELAY";
    expect(findingOf(checked(plan), "dead-letter-topic-type").resource).toBe(
      `module.service["billing"].module.group.${GROUP}.this`,
    );
  });

  test("a topic on the other instance is found through an output", () => {
    const { plan, root, service, calls } = nested();
    service.expressions.other_id = references(`${INSTANCE}.other.id`, `${INSTANCE}.other`);
    calls.dlq.expressions.instance_id = references("var.other_id");
    expect([
      root.resources.length,
      outcomes(checked(plan), "dead-letter-other-instance").length,
      errorsOf(checked(plan)),
    ]).toEqual([2, 2, ["dead-letter-other-instance"]]);
  });

  test("an instance is picked by each.key", () => {
    const { plan, service } = nested();
    plan.resource_changes
      .filter(({ type }: any) => type === INSTANCE)
      .forEach((entry: any, index: number) => (entry.address = `${INSTANCE}.mq["${["billing", "shipping"][index]}"]`));
    service.expressions.instance_id = references(`${INSTANCE}.mq`, "each.key");
    changeAt(plan, /billing.*group/).change.after.consume_retry_policy[0].dead_letter_target_topic = "DLQ-shipping";
    expect(findingOf(checked(plan), "dead-letter-topic-missing").message).toContain(
      'instance "mq[\\"billing\\"]" will not have',
    );
  });

  test("an instance behind a local is not guessed at", () => {
    const { plan, calls } = nested();
    calls.group.expressions.instance_id = references("local.instance_id");
    const report = checked(plan);
    expect([errorsOf(report), outcomes(report, "dead-letter-other-instance")]).toEqual([
      [],
      [expect.stringMatching(/^unchecked/), expect.stringMatching(/^unchecked/)],
    ]);
  });

  test.each([
    ["a written name", { constant_value: "x" }, undefined, ["error", "error"]],
    ["a name made from another variable", references("var.name"), undefined, ["error", "error"]],
    ["a local", references("local.target"), undefined, ["unchecked", "unchecked"]],
    ["the module's depends_on", { constant_value: "x" }, ["module.dlq"], []],
  ])("order by %s gives %j", (_, expression, depends_on, expected) => {
    const { plan, calls } = nested();
    Object.assign(calls.group, { depends_on }).expressions.dead_letter_topic = expression;
    expect(outcomes(checked(plan), "dead-letter-unordered").map((line) => line.split(" ")[0])).toEqual(expected);
  });

  test("a local that the topic depends on too cannot hide the order", () => {
    const { plan, root, calls } = nested();
    root.resources[0].expressions.instance_name = references("local.name");
    calls.group.expressions.dead_letter_topic = { constant_value: "x" };
    expect(errorsOf(checked(plan))).toEqual(["dead-letter-unordered"]);
  });

  test("a reference inside one module instance orders another in Terraform, and not in OpenTofu", () => {
    const { plan } = nested();
    const flat = plan.configuration.root_module.module_calls.service.module;
    flat.resources = [flat.module_calls.dlq.module.resources[0], flat.module_calls.group.module.resources[0]];
    flat.resources[1].expressions.consume_retry_policy[0].dead_letter_target_topic = references(
      "var.target",
      `${TOPIC}.this.topic_name`,
      `${TOPIC}.this`,
    );
    for (const entry of plan.resource_changes) entry.address = entry.address.replace(/\.module\.\w+/, "");
    changeAt(plan, /billing.*group/).change.after.consume_retry_policy[0].dead_letter_target_topic = "DLQ-shipping";
    expect(outcomes(checked(plan), "dead-letter-unordered")).toEqual([]);
    expect(outcomes(checked({ ...plan, applyable: undefined }), "dead-letter-unordered")).toEqual([
      'error module.service["billing"].group.this',
    ]);
  });

  test("an unknown name is followed to its topic", () => {
    const { plan } = nested();
    const [topic, group] = [changeAt(plan, /billing.*dlq/).change, changeAt(plan, /billing.*group/).change];
    Object.assign(topic.after, { topic_name: undefined, message_type: "TRANSACTION" });
    topic.after_unknown.topic_name = true;
    delete group.after.consume_retry_policy[0].dead_letter_target_topic;
    group.after_unknown.consume_retry_policy = [{ dead_letter_target_topic: true }];
    expect(errorsOf(checked(plan))).toEqual(["dead-letter-topic-type"]);
  });
});

test("what hides behind a dynamic block is listed as not checked", () => {
  expect(outcomes(checked(recorded("locals-dynamic-first-plan")), "dead-letter-unordered")).toEqual([
    "unchecked group.billing",
  ]);
});

test("a finding points at the block behind its address, in a module or at a remote module's call", () => {
  const { plan } = nested();
  changeAt(plan, /billing.*dlq/).change.after.message_type = "DELAY";
  const source = path.join(RECORDINGS, "nested-modules-first-plan/src");
  expect(findingOf(checked(plan, { source }), "dead-letter-topic-type")).toMatchObject({
    file: "test/fixtures/recordings/nested-modules-first-plan/src/modules/group/main.tf",
    excerpt: expect.stringMatching(/^ +dead_letter_target_topic += var/),
  });
  const remote = folderWith({ "main.tf": 'module "service" {\n  source = "team/service/alicloud"\n}\n' });
  expect(findingOf(checked(plan, { source: remote }), "dead-letter-topic-type")).toMatchObject({
    file: expect.stringMatching(/main\.tf$/),
    excerpt: 'module "service" {',
  });
  const { file, line, column } = findingOf(checked(plan), "dead-letter-topic-type");
  expect([path.basename(file), line, column]).toEqual(["input", 1, undefined]);
});

test("one approval holds for a plan and for the configuration behind it", () => {
  const config = {
    approvals: [
      {
        resource: "mq",
        loss: "replacement",
        to: recorded("resize-instance", "after.tf.json").resource[INSTANCE].mq.product_info.msg_process_spec,
        reason: "empty",
      },
    ],
  };
  expect(errorsOf(checked(recorded("resize-instance"), { config }))).toEqual([]);
  expect(
    errorsOf(
      checked(recorded("resize-instance", "after.tf.json"), {
        config,
        against: recorded("resize-instance", "before.tfstate"),
      }),
    ),
  ).toEqual([]);
});

test.each([
  ["update", "create", true, "unchecked"],
  ["update", "create", false, "error"],
  ["update", "delete,create", true, "error"],
  ["no-op", "no-op", true, undefined],
  ["no-op", "no-op", false, "warning"],
])(
  "replace_triggered_by may order a group (%s) after its topic (%s) if the prior state has the dependency (%s): %s",
  (ofGroup, ofTopic, isRecorded, expected) => {
    const plan = firstPlanOf(terraform({ topics: { d: topic("d") }, groups: { g: group("g", "d") } }));
    const [, { change: topicChange }, { address, change }] = plan.resource_changes;
    const old = {
      ...change.after,
      consume_retry_policy: ofGroup === "update" ? [{}] : change.after.consume_retry_policy,
    };
    Object.assign(topicChange, { actions: ofTopic.split(","), before: topicChange.after });
    Object.assign(change, { actions: [ofGroup], before: old });
    plan.prior_state = {
      values: { root_module: { resources: [{ address, depends_on: isRecorded ? [`${TOPIC}.d`] : [] }] } },
    };
    expect(outcomes(checked(plan), "dead-letter-unordered")).toEqual(expected ? [`${expected} group.g`] : []);
  },
);

test.each([
  [["d"], "unchecked"],
  [["d", "other"], "error"],
])("a recorded dependency on a block of new topics with the keys %j gives: %s", (keys, expected) => {
  const plan = firstPlanOf(terraform({ topics: { d: topic("d") }, groups: { g: group("g", "d") } }));
  const [instance, created, updated] = plan.resource_changes;
  const keyed = keys.map((key) => ({
    ...created,
    address: `${created.address}["${key}"]`,
    change: { ...created.change, after: { ...created.change.after, topic_name: key } },
  }));
  const before = { ...updated.change.after, consume_retry_policy: [{}] };
  Object.assign(updated.change, { actions: ["update"], before });
  plan.resource_changes = [instance, ...keyed, updated];
  plan.prior_state = {
    values: { root_module: { resources: [{ address: updated.address, depends_on: [`${TOPIC}.d`] }] } },
  };
  expect(outcomes(checked(plan), "dead-letter-unordered")).toEqual([`${expected} group.g`]);
});

test("several plans, one a line, are all checked", () => {
  const text = ["max-retry-omitted", "nested-modules-first-plan", "count-index-shift"]
    .map((name) => JSON.stringify(recorded(name)))
    .join("\n");
  expect(errorsOf(checked(text))).toEqual(["address-changed", "data-loss"]);
});

test("a large plan gives the same verdict", () => {
  const plan = recorded("target-flag-deletes-topic-only");
  const padding = "[{".repeat(200_000);
  const padded = {
    ...plan,
    planned_values: { padding },
    prior_state: { ...plan.prior_state, padding },
    resource_changes: [...plan.resource_changes, { padding }],
  };
  expect(essenceOf(checked(padded))).toEqual(essenceOf(checked(plan)));
  expect(() => checked(JSON.stringify(padded).replace('"resource_changes":[', '"resource_changes":[,'))).toThrow(
    "not valid JSON",
  );
  expect(() => checked(JSON.stringify(padded).replace('"resource_changes":', '"resource_changes"'))).toThrow(
    "not valid JSON",
  );
});

describe("a large plan that does not say whether it is complete, as OpenTofu's do not,", () => {
  const large = (name: string, edit: (plan: any) => void = () => {}) => {
    const { complete, ...plan } = recorded(name);
    edit(plan);
    return { ...plan, prior_state: { ...plan.prior_state, padding: " ".repeat(300_000) } };
  };

  test.each(["retype", "removed-and-imported", "target-flag-deletes-topic-only"])("gives the verdict of %s", (name) =>
    expect(essenceOf(checked(large(name)))).toEqual(essenceOf(checked(recorded(name)))),
  );

  test.each([
    ["a data source", { mode: "data", change: { actions: ["read"], before: {} } }],
    ["a creation", { mode: "managed", change: { actions: ["create"], before: null } }],
    ["an import", { mode: "managed", change: { actions: ["no-op"], before: {}, importing: {} } }],
  ])("does not take %s for the change of a resource that -target left out", (_, entry) => {
    const plan = large("detach-and-delete", (each) => {
      Object.assign(changeAt(each, /group/), { address: "other.x", type: "other", ...entry });
    });
    expect(findingOf(checked(plan), "deletion-order").message).toContain("does not remove that policy");
  });
});

test("a shown state is read like a raw one", () => {
  const at = (file: string) => path.join(RECORDINGS, "detach-and-delete", file);
  expect(essenceOf(checked(recorded("detach-and-delete").prior_state))).toEqual(
    essenceOf(check(at("before.tfstate"), { config: false })),
  );
  expect(
    errorsOf(
      checked(recorded("detach-and-delete", "after.tf.json"), { against: recorded("detach-and-delete").prior_state }),
    ),
  ).toEqual(["data-loss", "deletion-order"]);
});

test("an input with no RocketMQ 5.x resource says so", () => {
  const plan = {
    format_version: "1.2",
    resource_changes: [
      { address: "alicloud_ons_topic.t", type: "alicloud_ons_topic", change: { actions: ["delete"] } },
    ],
  };
  for (const input of [plan, { format_version: "1.0" }, { resource: {} }]) {
    expect(checked(input)).toMatchObject({
      findings: [],
      notices: [expect.stringContaining("no RocketMQ 5.x resource")],
    });
  }
});

test("a reference to one key orders only that key, though the plan omits the for_each", () => {
  const plan = firstPlanOf(terraform({ topics: { a: topic("a"), b: topic("b") }, groups: { g: group("g", "b") } }));
  for (const key of ["a", "b"]) changeAt(plan, new RegExp(`topic\\.${key}`)).address = `${TOPIC}.t["${key}"]`;
  const { resources } = plan.configuration.root_module;
  resources.find(({ type }: any) => type === TOPIC).address = `${TOPIC}.t`;
  const orderWith = (key: string) => {
    const remark = references(`${TOPIC}.t["${key}"].topic_name`, `${TOPIC}.t["${key}"]`, `${TOPIC}.t`);
    resources.find(({ type }: any) => type === GROUP).expressions.remark = remark;
    return errorsOf(checked(plan));
  };
  expect([orderWith("a"), orderWith("b")]).toEqual([["dead-letter-unordered"], []]);
});
