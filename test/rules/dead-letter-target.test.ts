import {
  ACCOUNT,
  acl,
  ACL,
  CREATE_FIRST,
  group,
  GROUP,
  instance,
  INSTANCE,
  manifest,
  MQ,
  nameOf,
  reader,
  ref,
  terraform,
  topic,
  TOPIC,
} from "../support/builders";
import { firstPlanOf, stateOf } from "../support/engine";
import { folderWith } from "../support/files";
import { checked, errorsOf, findingOf, outcomes } from "../support/verdicts";
import { check } from "../../lib/validator";

const FORMS: [string, (document: object) => object][] = [
  ["Terraform JSON", (document) => document],
  ["a first plan", firstPlanOf],
];
const OTHER = { instance_id: ref(`${INSTANCE}.other.id`) };
const two = { mq: instance(), other: instance() };

describe.each(FORMS)("in %s", (_, as) => {
  const of = (rule: string, parts: object) => outcomes(checked(as(terraform(parts))), rule);

  test.each([
    ["NORMAL", []],
    ["FIFO", []],
    ["DELAY", ["error group.g"]],
    ["TRANSACTION", ["error group.g"]],
    [undefined, ["unchecked group.g"]],
  ])("a target of type %s gives %j", (message_type, expected) => {
    expect(
      of("dead-letter-topic-type", {
        topics: { d: topic("d", { message_type }) },
        groups: { g: group("g", nameOf("d")) },
      }),
    ).toEqual(expected);
  });

  test("the type is that of the topic on the group's own instance", () => {
    const topics = { d: topic("d"), e: topic("d", { ...OTHER, message_type: "DELAY" }) };
    expect(
      errorsOf(checked(as(terraform({ instances: two, topics, groups: { g: group("g", nameOf("d")) } })))),
    ).toEqual([]);
  });

  test("a missing target is an error, with the likely name", () => {
    const report = checked(
      as(terraform({ topics: { d: topic("DLQ-orders") }, groups: { g: group("g", "DLQ-order") } })),
    );
    expect(errorsOf(report)).toEqual(["dead-letter-topic-missing"]);
    expect(findingOf(report, "dead-letter-topic-missing").help).toContain('did you mean "DLQ-orders"?');
  });

  test("a topic's id is not its name", () => {
    const report = checked(
      as(terraform({ topics: { d: topic("d") }, groups: { g: group("g", ref(`${TOPIC}.d.id`)) } })),
    );
    expect(findingOf(report, "dead-letter-topic-missing").help).toMatch(
      /^refer to its topic_name:\n.*topic\.d\.topic_name/,
    );
  });

  test("on an instance that is not managed here, a target may exist, unless no topic can have its name", () => {
    const on = (target: string) =>
      of("dead-letter-topic-missing", { instances: {}, groups: { g: group("g", target, { instance_id: "rmq-1" }) } });
    expect(on("theirs")).toEqual(["unchecked group.g"]);
    expect(on("rmq-1:theirs")).toEqual(["error group.g"]);
  });

  test("a reference to another instance's topic is one finding, and none if the group's own has that name", () => {
    const parts = { instances: two, topics: { d: topic("d", OTHER) }, groups: { g: group("g", nameOf("d")) } };
    expect(errorsOf(checked(as(terraform(parts))))).toEqual(["dead-letter-other-instance"]);
    expect(of("dead-letter-other-instance", { ...parts, topics: { ...parts.topics, own: topic("d") } })).toEqual([]);
  });

  test("a bare name that only another instance has is missing, and says so", () => {
    const report = checked(
      as(terraform({ instances: two, topics: { d: topic("d", OTHER) }, groups: { g: group("g", "d") } })),
    );
    expect(findingOf(report, "dead-letter-topic-missing").help).toContain('instance "other" has one');
  });

  test.each([
    ["a written name", group("g", "d"), ["error group.g"]],
    ["a reference", group("g", nameOf("d")), []],
    ["depends_on", group("g", "d", { depends_on: [`${TOPIC}.d`] }), []],
    ["another argument", group("g", "d", { instance_id: ref(`${TOPIC}.d.instance_id`) }), []],
    ["another resource", group("g", "d", { depends_on: [`${TOPIC}.later`] }), []],
    ["a dependency on another topic", group("g", "d", { depends_on: [`${TOPIC}.apart`] }), ["error group.g"]],
  ])("order by %s gives %j", (_how, g, expected) => {
    const topics = { d: topic("d"), later: topic("later", { depends_on: [`${TOPIC}.d`] }), apart: topic("apart") };
    expect(of("dead-letter-unordered", { topics, groups: { g } })).toEqual(expected);
  });

  test("one name twice on one instance is a duplicate, for every kind of resource", () => {
    const account = { instance_id: MQ, username: "app", password: ref("var.p") };
    const resources = {
      [ACCOUNT]: { a: account, b: account },
      [ACL]: {
        a: acl(),
        b: acl(),
        c: acl({ resource_type: "Group", actions: ["Sub"] }),
        d: acl({ username: "other" }),
      },
    };
    const parts = {
      instances: two,
      topics: { b: topic("t"), a: topic("t"), c: topic("t", OTHER), d: topic("T") },
      groups: { a: group("t"), b: group("t") },
      resources,
    };
    expect(of("duplicate-resource", parts)).toEqual([
      "error account.b",
      "error acl.b",
      "error group.b",
      "error topic.b",
    ]);
  });
});

describe("what is deployed counts", () => {
  const deployed = terraform({ topics: { d: topic("d") }, groups: { g: group("g", nameOf("d")) } });
  const against = stateOf(deployed);
  const missing = (parts: object, state: object = against) =>
    outcomes(checked(terraform(parts), { against: state }), "dead-letter-topic-missing");

  test("a forgotten topic exists, and keeps its type", () => {
    const forget = { removed: [{ from: `${TOPIC}.d`, lifecycle: { destroy: false } }], groups: { g: group("g", "d") } };
    expect(errorsOf(checked(terraform(forget), { against }))).toEqual([]);
    expect(
      errorsOf(
        checked(terraform(forget), {
          against: stateOf(terraform({ topics: { d: topic("d", { message_type: "DELAY" }) } })),
        }),
      ),
    ).toEqual(["dead-letter-topic-type"]);
  });

  test("a topic that a deployed policy names exists", () => {
    const state = stateOf(terraform({ groups: { g: group("g", "by-hand") } }));
    expect(missing({ groups: { g: group("g", "by-hand"), h: group("h", "by-hand") } }, state)).toEqual([]);
    expect(missing({ groups: { g: group("g", "by-foot") } }, state)).toEqual(["error group.g"]);
  });

  test("a topic that this change deletes is missing for a new group, and in the way for an old one", () => {
    const report = checked(terraform({ groups: { g: group("g", "d"), h: group("h", "d") } }), { against });
    expect(outcomes(report, "dead-letter-topic-missing")).toEqual(["error group.h"]);
    expect(outcomes(report, "deletion-order")).toEqual(["error topic.d"]);
    expect(missing({ groups: { g: group("renamed", "d") } })).toEqual(["error group.g"]);
  });

  test("a group that is retargeted to a topic that this change deletes names a missing topic", () => {
    const topics = { d: topic("d"), e: topic("e") };
    const state = stateOf(terraform({ topics, groups: { g: group("g", nameOf("d")), h: group("h") } }));
    expect(missing({ topics: { d: topics.d }, groups: { g: group("g", "e"), h: group("h", "e") } }, state)).toEqual([
      "error group.g",
      "error group.h",
    ]);
  });

  test("a deployed group with no target races a new one", () => {
    const after = terraform({ topics: { d: topic("d") }, groups: { g: group("g", "d") } });
    const report = checked(after, { against: stateOf(terraform({ groups: { g: group("g") } })) });
    expect(outcomes(report, "dead-letter-unordered")).toEqual(["error group.g"]);
  });

  test("no dependency is a warning once both exist, and an error when a new target is adopted", () => {
    const unordered = (parts: object) => outcomes(checked(terraform(parts), { against }), "dead-letter-unordered");
    expect(unordered({ topics: { d: topic("d") }, groups: { g: group("g", "d") } })).toEqual(["warning group.g"]);
    expect(
      unordered({ topics: { d: topic("d") }, groups: { g: group("g", nameOf("d")), h: group("h", "d") } }),
    ).toEqual(["warning group.h"]);
    expect(unordered({ topics: { d: topic("d"), e: topic("e") }, groups: { g: group("g", "e") } })).toEqual([
      "error group.g",
    ]);
    expect(unordered({ topics: { d: topic("d", { message_type: "FIFO" }) }, groups: { g: group("g", "d") } })).toEqual([
      "warning group.g",
    ]);
  });

  test("a create-first replacement collides only when it keeps its name and instance", () => {
    const duplicates = (parts: object) => outcomes(checked(terraform(parts), { against }), "duplicate-resource");
    expect(duplicates({ topics: { d: topic("d", { message_type: "FIFO", ...CREATE_FIRST }) } })).toEqual([
      "error topic.d",
    ]);
    expect(
      duplicates({
        topics: { d: topic("d", { message_type: "FIFO" }) },
        groups: { g: group("g", nameOf("d"), CREATE_FIRST) },
      }),
    ).toEqual(["error topic.d"]);
    expect(duplicates({ topics: { d: topic("d", { message_type: "FIFO" }) } })).toEqual([]);
    expect(duplicates({ topics: { d: topic("e", CREATE_FIRST) } })).toEqual([]);
    expect(
      duplicates({
        instances: { mq: instance({ vpc: { vpc_id: "vpc-2" } }) },
        topics: { d: topic("d", CREATE_FIRST) },
      }),
    ).toEqual([]);
  });

  test("of two claimants, the new one is reported", () => {
    expect(
      outcomes(checked(terraform({ topics: { a: topic("d"), d: topic("d") } }), { against }), "duplicate-resource"),
    ).toEqual(["error topic.a"]);
  });
});

describe("unknown is not fine, and not an error", () => {
  const report = (parts: object) => checked(terraform(parts));

  test.each([
    ["the target's name", { groups: { g: group("g", ref("var.target")) } }],
    ["a topic's name", { topics: { d: topic(ref("var.name")) }, groups: { g: group("g", "d") } }],
    [
      "a topic's instance",
      { topics: { d: topic("d", { instance_id: ref("var.id") }) }, groups: { g: group("g", "d") } },
    ],
    ["a module", { module: { topics: { source: "./topics" } }, groups: { g: group("g", "d") } }],
    [
      "a for_each",
      { topics: { d: topic(ref("each.key"), { for_each: ref("var.names") }) }, groups: { g: group("g", "d") } },
    ],
  ])("%s", (_, parts) => expect(outcomes(report(parts), "dead-letter-topic-missing")).toEqual(["unchecked group.g"]));

  test("an unknown name is still followed to its topic", () => {
    const topics = { d: topic(`DLQ-${ref("var.name")}`, { message_type: "DELAY" }) };
    expect(errorsOf(report({ topics, groups: { g: group("g", nameOf("d")) } }))).toEqual(["dead-letter-topic-type"]);
    expect(
      errorsOf(report({ topics, groups: { g: group("g", `DLQ-${ref("var.name")}`, { depends_on: [`${TOPIC}.d`] }) } })),
    ).toEqual(["dead-letter-topic-type"]);
  });

  test("two unknown instances may be one", () => {
    const topics = { d: topic("d", { instance_id: ref("var.a"), message_type: "DELAY" }) };
    const result = report({
      instances: {},
      topics,
      groups: { g: group("g", nameOf("d"), { instance_id: ref("var.b") }) },
    });
    expect(outcomes(result, "dead-letter-other-instance")).toEqual(["unchecked group.g"]);
    expect(errorsOf(result)).toEqual(["dead-letter-topic-type"]);
  });

  test("one unknown instance may be the other, but the type of a topic on a known other instance does not count", () => {
    const typeOn = (instance_id: string) =>
      outcomes(
        report({
          instances: two,
          topics: { d: topic("d", { instance_id, message_type: "DELAY" }) },
          groups: { g: group("g", nameOf("d")) },
        }),
        "dead-letter-topic-type",
      );
    expect([typeOn(ref("var.id")), typeOn(OTHER.instance_id)]).toEqual([["error group.g"], []]);
  });

  test("one namesake on an unknown instance, or one unread stack, is enough for doubt", () => {
    const groups = { g: group("g", "d") };
    const topics = { d: topic("d", OTHER), e: topic("d", { instance_id: ref("var.id") }) };
    expect(outcomes(report({ instances: two, topics, groups }), "dead-letter-topic-missing")).toEqual([
      "unchecked group.g",
    ]);
    const folder = folderWith({
      "a.tf.json": terraform({ groups }),
      "b.tf.json": { module: { m: { source: "./m" } } },
    });
    const both = check([`${folder}/a.tf.json`, `${folder}/b.tf.json`], { config: false });
    expect(outcomes(both, "dead-letter-topic-missing")).toEqual(["unchecked group.g"]);
  });

  test("one expression in two stacks may have two values, but one name is a duplicate", () => {
    const both = (name: string) => {
      const stack = terraform({ instances: {}, topics: { t: topic(name, { instance_id: "rmq-1" }) } });
      const folder = folderWith({ "a.tf.json": stack, "b.tf.json": stack });
      return check([`${folder}/a.tf.json`, `${folder}/b.tf.json`], { config: false });
    };
    expect(outcomes(both(ref("var.name")), "duplicate-resource")).toEqual(["unchecked topic.t"]);
    expect(findingOf(both("t"), "duplicate-resource")).toMatchObject({
      stack: "b",
      message: expect.stringContaining('in stack "a"'),
    });
  });
});

test("a constant key orders only that key", () => {
  const topics = { all: topic(ref("each.key"), { for_each: { a: 1, b: 2 } }) };
  const unordered = (more: object) =>
    outcomes(checked(terraform({ topics, groups: { g: group("g", "a", more) } })), "dead-letter-unordered");
  expect(unordered({ remark: nameOf('all["a"]') })).toEqual([]);
  expect(unordered({ remark: nameOf('all["b"]') })).toEqual(["error group.g"]);
  expect(unordered({ remark: nameOf("all[var.key]") })).toEqual([]);
  expect(unordered({ depends_on: [`${TOPIC}.all`] })).toEqual([]);
});

test("an existing topic is declared, with or without its type", () => {
  const withExisting = (settings: object) =>
    checked(manifest({ existingTopics: { theirs: settings }, consumerGroups: { g: reader([], "theirs") } }));
  expect(errorsOf(withExisting({ messageType: "NORMAL" }))).toEqual([]);
  expect(errorsOf(withExisting({ messageType: "DELAY" }))).toEqual(["dead-letter-topic-type"]);
  expect(outcomes(withExisting({}), "dead-letter-topic-type")).toEqual(["unchecked group.g"]);
  expect(findingOf(withExisting({ messageType: "DELAY" }), "dead-letter-topic-type").resource).toBe(`${GROUP}.mq__g`);
});

test("a name that is only made from a topic's name is missing, wherever that topic is", () => {
  const plan = firstPlanOf(
    terraform({ instances: two, topics: { d: topic("d", OTHER) }, groups: { g: group("g", `DLQ-${nameOf("d")}`) } }),
  );
  expect(errorsOf(checked(plan))).toEqual(["dead-letter-topic-missing"]);
});

test("there is no order to keep with a target that is not managed here", () => {
  const report = checked(manifest({ existingTopics: { theirs: {} }, consumerGroups: { g: reader([], "theirs") } }));
  expect(outcomes(report, "dead-letter-unordered")).toEqual([]);
});
