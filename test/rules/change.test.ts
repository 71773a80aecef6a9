import { check } from "../../lib/validator";
import {
  ACCOUNT,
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
import { folderWith } from "../support/files";
import { checked, errorsOf, findingOf, outcomes } from "../support/verdicts";

const BASELINES: [string, (document: object) => object][] = [
  ["a state", stateOf],
  ["an older configuration", (document) => document],
];
const attached = { topics: { d: topic("d") }, groups: { g: group("g", nameOf("d")) } };
const flagged = { ...attached, topics: { d: topic("d", CREATE_FIRST) } };
const literal = { ...attached, groups: { g: group("g", "d") } };
const forget = (from: string) => ({ removed: [{ from, lifecycle: { destroy: false } }] });
const triggeredBy = (trigger: string) => group("g", nameOf("d"), { lifecycle: { replace_triggered_by: [trigger] } });
const move = (from: string, to: string) => ({ moved: [{ from, to }] });

describe.each(BASELINES)("against %s", (_, as) => {
  const change = (before: object, after: object) => checked(terraform(after), { against: as(terraform(before)) });
  const lines = (rule: string, before: object, after: object) =>
    outcomes(change(before, after), rule).filter((line) => !line.startsWith("unchecked") || rule !== "deletion-order");

  test.each([
    ["both are deleted", attached, {}, undefined],
    ["both are deleted, with no dependency", literal, {}, "no dependency makes"],
    ["the group is replaced", attached, { groups: { g: group("h") } }, undefined],
    [
      "the group is replaced create-first",
      attached,
      { groups: { g: group("h", undefined, CREATE_FIRST) } },
      "reports a cycle",
    ],
    [
      "the group is replaced create-first, and the topic goes last",
      flagged,
      { groups: { g: group("h", undefined, CREATE_FIRST) } },
      undefined,
    ],
    ["the group is detached", attached, { groups: { g: group("g") } }, "before it updates"],
    ["the group is detached, and the topic goes last", flagged, { groups: { g: group("g") } }, undefined],
    ["the group is left", flagged, { groups: literal.groups }, "does not remove that policy"],
    [
      "the group's detachment is ignored",
      flagged,
      { groups: { g: group("g", undefined, { lifecycle: { ignore_changes: ["consume_retry_policy"] } }) } },
      "does not remove that policy",
    ],
    ["the group is forgotten", flagged, forget(`${GROUP}.g`), "forgotten"],
    [
      "the topic is renamed create-first, and the dependency is new",
      literal,
      { ...attached, topics: { d: topic("e", CREATE_FIRST) } },
      undefined,
    ],
    [
      "the topic has moved",
      attached,
      { topics: { e: topic("e") }, ...move(`${TOPIC}.d`, `${TOPIC}.e`) },
      "no dependency makes",
    ],
    ["the topic is forgotten", attached, { groups: { g: group("g") }, ...forget(`${TOPIC}.d`) }, undefined],
    [
      "the dependency runs through another topic",
      {
        topics: { d: topic("d"), e: topic("e", { depends_on: [`${TOPIC}.d`] }) },
        groups: { g: group("g", "d", { depends_on: [`${TOPIC}.e`] }) },
      },
      {},
      undefined,
    ],
  ])("deletion-order, when %s", (_when, before, after, why) => {
    const messages = change(before, after)
      .findings.filter(({ rule }) => rule === "deletion-order")
      .map(({ message }) => message);
    expect(messages).toEqual(why ? [expect.stringContaining(why)] : []);
  });

  test.each([
    ["the group goes first, and the topic last", {}, CREATE_FIRST, []],
    ["the group goes last too", CREATE_FIRST, CREATE_FIRST, ["error topic.d"]],
    ["the topic does not go last", {}, {}, ["error topic.d"]],
    ["the new topic is on another instance", {}, { ...CREATE_FIRST, instance_id: ref(`${INSTANCE}.other.id`) }, []],
  ])(
    "deletion-order, with no dependency but that on a replaced instance, when %s",
    (_when, ofGroup, ofTopic, expected) => {
      const instances = { mq: instance({ vpc: { vpc_id: "vpc-2" } }), other: instance() };
      const after = { instances, topics: { d: topic("d", ofTopic) }, groups: { g: group("g", "d", ofGroup) } };
      expect(lines("deletion-order", literal, after)).toEqual(expected);
    },
  );

  test("an instance that stays, or is not managed here, orders nothing", () => {
    const on = { instance_id: "rmq-1" };
    const elsewhere = { instances: {}, topics: { d: topic("d", on) }, groups: { g: group("g", "d", on) } };
    expect(lines("deletion-order", elsewhere, { instances: {} })).toEqual(["error topic.d"]);
    const after = { topics: { d: topic("e", CREATE_FIRST) }, groups: { g: group("h") } };
    expect(lines("deletion-order", literal, after)).toEqual(["error topic.d"]);
  });

  test("one topic gives one finding, which names its groups and points at the first", () => {
    const finding = findingOf(
      change(
        { ...attached, groups: { h: group("h", nameOf("d")), g: group("g", nameOf("d")) } },
        { groups: { h: group("h"), g: group("g") } },
      ),
      "deletion-order",
    );
    expect(finding).toMatchObject({
      resource: `${TOPIC}.d`,
      message: expect.stringContaining('groups "g" and "h"'),
      excerpt: expect.stringContaining('"g"'),
    });
  });

  test.each([
    [{ payment_type: "Subscription" }, true],
    [{ product: { msg_process_spec: "rmq.p2.6xlarge" } }, true],
    [{ product: { storage_encryption: true } }, true],
    [{ product: { storage_encryption: false } }, false],
    [{ product: { message_retention_time: 100, auto_scaling: true } }, false],
    [{ vpc: { vpc_id: "vpc-2" } }, true],
    [{ vpc: { security_group_ids: undefined } }, true],
    [{ vpc: { vswitches: [{ vswitch_id: "b" }, { vswitch_id: "a" }] } }, true],
    [{ vpc: { vswitches: undefined } }, false],
    [{ commodity_code: undefined }, false],
    [{ internet: { internet_spec: "enable", flow_out_type: "payByTraffic" } }, true],
    [{ remark: "new", auto_renew: true }, false],
    [{ vpc: { vpc_id: "vpc-2" }, lifecycle: { ignore_changes: ["network_info[0].vpc_info[0].vpc_id"] } }, false],
    [{ vpc: { vpc_id: "vpc-2" }, lifecycle: { ignore_changes: "all" } }, false],
    [{ vpc: { vpc_id: "vpc-2" }, lifecycle: { ignore_changes: ["product_info"] } }, true],
  ])("changing an instance by %j replaces it: %s", (edit: any, replaces) => {
    const base = {
      commodity_code: "ons_rmqpost_public_cn",
      vpc: { security_group_ids: "sg-1", vswitches: [{ vswitch_id: "a" }, { vswitch_id: "b" }] },
    };
    const after = { ...attached, instances: { mq: instance({ ...base, ...edit, vpc: { ...base.vpc, ...edit.vpc } }) } };
    expect(lines("data-loss", { ...attached, instances: { mq: instance(base) } }, after)).toEqual(
      replaces ? ["error instance.mq"] : [],
    );
  });

  test("an instance's loss names its cause and all that goes with it", () => {
    const report = change(attached, {
      ...attached,
      instances: { mq: instance({ product: { msg_process_spec: "rmq.p2.6xlarge" } }) },
    });
    expect(errorsOf(report)).toEqual(["data-loss"]);
    expect(findingOf(report, "data-loss")).toMatchObject({
      message:
        'instance "mq" is replaced because msg_process_spec changes from "rmq.p2.4xlarge" to "rmq.p2.6xlarge"; every message and offset on it is lost, with topic "d" and group "g"',
      help: expect.stringContaining('resource: "mq", loss: replacement, to: "rmq.p2.6xlarge"'),
      excerpt: expect.stringContaining("msg_process_spec"),
    });
  });

  test("an instance at a new address is lost, and the help offers a move", () => {
    expect(findingOf(change({}, { instances: { main: instance() } }), "data-loss").help).toContain(
      `from = ${INSTANCE}.mq, to = ${INSTANCE}.main`,
    );
    expect(
      change({}, { instances: { main: instance() }, ...move(`${INSTANCE}.mq`, `${INSTANCE}.main`) }).findings,
    ).toEqual([]);
  });

  test("no move is offered for a topic, or for an instance that is replaced where it is", () => {
    const instances = { mq: instance({ vpc: { vpc_id: "vpc-2" } }), fresh: instance() };
    expect(findingOf(change({}, { instances }), "data-loss").help).not.toContain("moved");
    const topicDeleted = change({ topics: { d: topic("d") } }, { instances: { ...instances, mq: instance() } });
    expect(findingOf(topicDeleted, "data-loss").help).not.toContain("moved");
  });

  test("a topic that was only named does not go with its instance", () => {
    const report = change({ groups: { g: group("g", "theirs") } }, { instances: {} });
    expect(findingOf(report, "data-loss").message).toMatch(/is lost, with group "g"$/);
  });

  test("what may be replaced is listed only if it holds data, and is not replaced anyway", () => {
    const account = (username: string) => ({ [ACCOUNT]: { a: { instance_id: MQ, username, password: ref("var.p") } } });
    expect(lines("data-loss", { resources: account("app") }, { resources: account(ref("var.user")) })).toEqual([]);
    const renamed = { topics: { t: topic("u", { message_type: ref("var.type") }) } };
    expect(lines("data-loss", { topics: { t: topic("t") } }, renamed)).toEqual(["error topic.t"]);
  });

  test("a group at a new address loses its offsets, and one of two claimants may simply go", () => {
    const report = change({ groups: { g: group("g") } }, { groups: { h: group("g") } });
    expect(findingOf(report, "address-changed").message).toContain("its offsets are lost");
    const twice = { topics: { a: topic("t"), b: topic("t") } };
    expect(errorsOf(change(twice, { topics: { a: topic("t") } }))).toEqual(["data-loss"]);
    expect(errorsOf(change({ topics: { b: topic("t") } }, twice))).toEqual(["duplicate-resource"]);
  });

  test("a network from another resource replaces the instance only if it is another one", () => {
    const withVpc = (name: string, vpcs: object) => ({
      instances: { mq: instance({ vpc: { vpc_id: ref(`alicloud_vpc.${name}.id`) } }) },
      resources: { alicloud_vpc: vpcs },
    });
    const [a, b] = [{ cidr_block: "10.0.0.0/8" }, { cidr_block: "172.16.0.0/12" }];
    expect(lines("data-loss", withVpc("a", { a }), withVpc("a", { a, b }))).toEqual([]);
    expect(lines("data-loss", withVpc("a", { a }), withVpc("b", { a, b }))).toEqual(["error instance.mq"]);
    expect(lines("data-loss", withVpc("a", { a }), withVpc("a", { a: b }))).toEqual(["warning instance.mq"]);
  });

  test.each([
    ["a topic is deleted", { topics: { t: topic("t") } }, {}, ["error topic.t"]],
    [
      "a topic is retyped",
      { topics: { t: topic("t") } },
      { topics: { t: topic("t", { message_type: "FIFO" }) } },
      ["error topic.t"],
    ],
    ["a topic's remark changes", { topics: { t: topic("t") } }, { topics: { t: topic("t", { remark: "x" }) } }, []],
    ["a topic is forgotten", { topics: { t: topic("t") } }, forget(`${TOPIC}.t`), []],
    [
      "a topic is removed and destroyed",
      { topics: { t: topic("t") } },
      { removed: { from: `${TOPIC}.t`, lifecycle: { destroy: true } } },
      ["error topic.t"],
    ],
    [
      "a topic's type becomes a variable",
      { topics: { t: topic("t") } },
      { topics: { t: topic("t", { message_type: ref("var.type") }) } },
      ["warning topic.t"],
    ],
    [
      "a replacement may be triggered",
      { topics: { t: topic("t") } },
      { topics: { t: topic("t", { lifecycle: { replace_triggered_by: ["terraform_data.x"] } }) } },
      ["unchecked topic.t"],
    ],
    [
      "a group is triggered by a topic's update",
      attached,
      { topics: { d: topic("d", { remark: "x" }) }, groups: { g: triggeredBy(`${TOPIC}.d`) } },
      ["error group.g"],
    ],
    [
      "a group's trigger is a topic that stays",
      attached,
      { ...attached, groups: { g: triggeredBy(`${TOPIC}.d`) } },
      [],
    ],
    [
      "a group's trigger is an attribute that stays",
      attached,
      { topics: { d: topic("d", { remark: "x" }) }, groups: { g: triggeredBy(`${TOPIC}.d.topic_name`) } },
      [],
    ],
    ["a group is deleted", { groups: { g: group("g") } }, {}, ["warning group.g"]],
    ["a group is renamed", { groups: { g: group("g") } }, { groups: { g: group("h") } }, ["warning group.g"]],
    [
      "a group goes to another instance",
      { groups: { g: group("g") } },
      {
        groups: { g: group("g", undefined, { instance_id: ref(`${INSTANCE}.b.id`) }) },
        instances: { mq: instance(), b: instance() },
      },
      ["error group.g"],
    ],
  ])("data-loss, when %s", (_when, before, after, expected) =>
    expect(lines("data-loss", before, after)).toEqual(expected),
  );

  test.each([
    ["a new address", { topics: { e: topic("d") } }, '"moved": [{'],
    ["a move", { topics: { e: topic("d") }, ...move(`${TOPIC}.d`, `${TOPIC}.e`) }, undefined],
    [
      "a chain of moves",
      {
        topics: { f: topic("d") },
        moved: [
          { from: `${TOPIC}.e`, to: `${TOPIC}.f` },
          { from: `${TOPIC}.d`, to: `${TOPIC}.e` },
        ],
      },
      undefined,
    ],
    [
      "a move to a key",
      { topics: { all: topic(ref("each.key"), { for_each: { d: 1 } }) }, ...move(`${TOPIC}.d`, `${TOPIC}.all["d"]`) },
      undefined,
    ],
    ["a count of one", { topics: { d: topic("d", { count: 1 }) } }, undefined],
    ["a for_each", { topics: { d: topic("d", { for_each: { d: 1 } }) } }, JSON.stringify(`${TOPIC}.d["d"]`)],
    ["forgetting and creating", { topics: { e: topic("d") }, ...forget(`${TOPIC}.d`) }, "in place of the removed"],
    ["a name taken over by its neighbour", { topics: { d: topic("x"), e: topic("d") } }, "keep each name"],
  ])("address-changed, for %s", (_for, after, help) => {
    const report = change({ topics: { d: topic("d") } }, after);
    expect(report.findings.map((finding) => [finding.rule, finding.help])).toEqual(
      help ? [["address-changed", expect.stringContaining(help)]] : [],
    );
  });

  test("a topic at a new address gets no other change finding, and a group is followed too", () => {
    const report = change(attached, { topics: { e: topic("d") }, groups: { h: group("g", nameOf("e")) } });
    expect(errorsOf(report)).toEqual(["address-changed"]);
    expect(outcomes(report, "address-changed")).toEqual(["error group.g", "error topic.d"]);
  });

  test.each([
    ["Orderly", "g", ["error group.g"]],
    ["Concurrently", "g", []],
    [undefined, "g", []],
    ["Orderly", "h", []],
    [ref("var.order"), "g", ["unchecked group.g"]],
  ])("delivery changed to %s under the name %s gives %j", (delivery_order_type, name, expected) => {
    expect(
      lines(
        "delivery-order-changed",
        { groups: { g: group("g") } },
        { groups: { g: group(name, undefined, { delivery_order_type }) } },
      ),
    ).toEqual(expected);
  });
});

describe("what only a state shows", () => {
  const edited = (parts: object, edit: (resources: any[]) => void) => {
    const state = stateOf(terraform(parts));
    edit(state.resources);
    return state;
  };

  test("a tainted topic is replaced", () => {
    const report = checked(terraform(attached), {
      against: edited(attached, (resources) => (resources[1].instances[0].status = "tainted")),
    });
    expect(errorsOf(report)).toEqual(["data-loss", "deletion-order"]);
    expect(findingOf(report, "data-loss")).toMatchObject({
      message: expect.stringContaining("tainted"),
      help: expect.stringContaining('to: "forced"'),
    });
  });

  test("a deposed topic is deleted, and counts as destroyed last", () => {
    const against = edited(attached, (resources) => {
      const [old] = resources[1].instances;
      resources[1].instances = [
        { ...old, deposed: "00000001" },
        { ...old, attributes: { ...old.attributes, topic_name: "e", id: "rmq-mq:e" } },
      ];
    });
    const report = checked(terraform({ ...attached, topics: { d: topic("e") } }), { against });
    expect(errorsOf(report)).toEqual(["data-loss"]);
    expect(findingOf(report, "data-loss").message).toContain("unfinished replacement");
  });

  test("forgetting at one address and importing at another is safe, and deleting there is not", () => {
    const imported = { topics: { e: topic("d") }, import: [{ to: `${TOPIC}.e`, id: "rmq-mq:d" }] };
    const against = stateOf(terraform({ topics: { d: topic("d") } }));
    expect(errorsOf(checked(terraform({ ...imported, ...forget(`${TOPIC}.d`) }), { against }))).toEqual([]);
    expect(errorsOf(checked(terraform(imported), { against }))).toEqual(["address-changed"]);
    expect(
      errorsOf(
        checked(
          terraform({ ...imported, topics: { e: topic("d", { message_type: "FIFO" }) }, ...forget(`${TOPIC}.d`) }),
          { against },
        ),
      ),
    ).toContain("data-loss");
  });

  test("an instance id from a variable is assumed to be the deployed one, for new resources too", () => {
    const on = (instance_id: string, groups: object) => ({
      instances: {},
      topics: { d: topic("d", { instance_id, message_type: "DELAY" }) },
      groups,
    });
    const after = on(ref("var.id"), { g: group("g", nameOf("d"), { instance_id: ref("var.id") }) });
    const report = checked(terraform(after), { against: stateOf(terraform(on("rmq-1", {}))) });
    expect(errorsOf(report)).toEqual(["dead-letter-topic-type"]);
    expect(outcomes(report, "data-loss")).toEqual(["warning topic.d"]);
  });

  test("a module's resources stay while it is called, and go when it is not", () => {
    const against = edited({ topics: { d: topic("d") } }, (resources) => (resources[1].module = 'module.team["a"]'));
    expect(checked(terraform({ module: { team: { source: "./team" } } }), { against })).toMatchObject({
      findings: [{ rule: "data-loss", severity: "warning", resource: "module.team" }],
      unchecked: [{ rule: "*", resource: "module.team" }],
    });
    expect(
      errorsOf(
        checked(terraform({ module: { squad: { source: "./team" } }, ...move("module.team", "module.squad") }), {
          against,
        }),
      ),
    ).toEqual([]);
    expect(errorsOf(checked(terraform(forget("module.team")), { against }))).toEqual([]);
    expect(errorsOf(checked(terraform(), { against }))).toEqual(["data-loss"]);
  });

  test("an older configuration is said to be weaker evidence, and so is an instance that is not here", () => {
    const before = terraform({ topics: { d: topic("d") } });
    expect(outcomes(checked(terraform(), { against: before }), "deletion-order")).toEqual(["unchecked topic.d"]);
    expect(outcomes(checked(terraform(), { against: stateOf(before) }), "deletion-order")).toEqual([]);
    const elsewhere = stateOf(terraform({ instances: {}, topics: { d: topic("d", { instance_id: "rmq-1" }) } }));
    expect(outcomes(checked(terraform(), { against: elsewhere }), "deletion-order")).toEqual(["unchecked topic.d"]);
  });
});

test("in an older configuration, a flag inherited through a constant key reaches only that key", () => {
  const withKeys = (for_each: object, h: object) =>
    terraform({
      topics: { all: topic(ref("each.key"), { for_each }) },
      groups: { g: group("g", nameOf('all["a"]'), CREATE_FIRST), h },
    });
  expect(
    errorsOf(
      checked(withKeys({ a: 1 }, group("h")), { against: withKeys({ a: 1, b: 2 }, group("h", nameOf('all["b"]'))) }),
    ),
  ).toContain("deletion-order");
});

describe("stacks that share an instance", () => {
  const on = { instance_id: "rmq-1" };
  const stack = (parts: object) => terraform({ instances: {}, ...parts });
  const both = (platform: object, team: object) => {
    const folder = folderWith({
      "platform.tf.json": stack(platform),
      "team.tf.json": stack(team),
      "old/terraform.platform.tfstate": stateOf(stack({ topics: { d: topic("d", { ...on, ...CREATE_FIRST }) } })),
      "old/terraform.team.tfstate": stateOf(stack({ groups: { g: group("g", "d", on) } })),
    });
    return (...names: string[]) =>
      check(
        names.map((name) => `${folder}/${name}.tf.json`),
        { against: `${folder}/old`, config: false },
      );
  };

  test("a group in another stack is never safe, even when it is deleted too", () => {
    expect(findingOf(both({}, {})("platform", "team"), "deletion-order").message).toContain("another stack");
  });

  test("another stack's state is enough to show its groups", () => {
    expect(errorsOf(both({}, {})("platform"))).toEqual(["data-loss", "deletion-order"]);
  });

  test("a topic that changes stacks is to be handed over", () => {
    const report = both({}, { topics: { d: topic("d", on) }, groups: { g: group("g", nameOf("d"), on) } })(
      "platform",
      "team",
    );
    expect(findingOf(report, "address-changed")).toMatchObject({
      message: expect.stringContaining('in stack "team"'),
      help: expect.stringContaining('import it in stack "team"'),
    });
  });
});

describe("a destroy plan", () => {
  const destroying = (parts: object, action_reason?: string) => {
    const [plan, state] = [firstPlanOf(terraform(parts)), stateOf(terraform(parts))];
    const objects = state.resources.map(({ instances }) => instances[0]);
    plan.resource_changes.forEach((entry: any, index: number) =>
      Object.assign(entry, {
        action_reason,
        change: { actions: ["delete"], before: objects[index].attributes, after: null },
      }),
    );
    plan.prior_state = {
      values: {
        root_module: {
          resources: plan.resource_changes.map((entry: any, index: number) => ({
            ...entry,
            values: entry.change.before,
            depends_on: objects[index].dependencies,
          })),
        },
      },
    };
    return plan;
  };
  const parts = { ...attached, topics: { d: topic("d"), e: topic("e") } };

  test("gives one finding, which --allow-destroy settles", () => {
    expect(checked(destroying(parts)).findings).toMatchObject([
      {
        rule: "data-loss",
        severity: "error",
        resource: `${INSTANCE}.mq`,
        message: expect.stringContaining("1 instance, 2 topics and 1 group"),
      },
    ]);
    expect(checked(destroying(parts), { allowDestroy: true })).toMatchObject({
      findings: [],
      waived: [{ reason: "--allow-destroy" }],
    });
  });

  test("of groups alone is a warning", () => {
    expect(
      outcomes(
        checked(destroying({ instances: {}, groups: { g: group("g", undefined, { instance_id: "rmq-1" }) } })),
        "data-loss",
      ),
    ).toEqual(["warning group.g"]);
  });

  test("must still be in order", () =>
    expect(errorsOf(checked(destroying(literal), { allowDestroy: true }))).toEqual(["deletion-order"]));

  test("is not what an emptied configuration gives", () => {
    expect(errorsOf(checked(destroying(parts, "delete_because_no_resource_config"), { allowDestroy: true }))).toEqual([
      "data-loss",
    ]);
  });
});
