import {
  ALARM,
  group,
  GROUP,
  manifest,
  MQ,
  nameOf,
  reader,
  ref,
  terraform,
  topic,
  topicsNamed,
} from "../support/builders";
import { firstPlanOf, stateOf } from "../support/engine";
import { rendered } from "../support/render";
import { checked, findingOf, outcomes } from "../support/verdicts";

const flow = (consumerGroups: object, more: object = {}) =>
  checked(manifest({ topics: topicsNamed("a", "b", "c", "d", "e"), consumerGroups, ...more }));
const FAMILY = ["to-source", "loop", "shared-consumer", "chain"];
const family = (groups: object, more?: object) =>
  FAMILY.flatMap((rule) => outcomes(flow(groups, more), `dead-letter-${rule}`).map((line) => `${rule} ${line}`));

test.each([
  ["a reader of its own", { g: reader(["a"], "d"), h: reader(["d"]) }, []],
  ["its own source", { g: reader(["a", "d"], "d") }, ["to-source error group.g"]],
  ["undeclared topics", { g: reader(undefined, "d") }, ["to-source unchecked group.g"]],
  ["two groups in a ring", { g: reader(["a"], "b"), h: reader(["b"], "a") }, ["loop error group.g"]],
  [
    "two rings",
    { g: reader(["a"], "b"), h: reader(["b"], "a"), i: reader(["c"], "d"), j: reader(["d"], "c") },
    ["loop error group.g", "loop error group.i"],
  ],
  [
    "a republish to the source",
    { g: reader(["a"], "d"), h: reader(["d"], undefined, { republishesTo: ["a"] }) },
    ["loop error group.g"],
  ],
  ["a republish elsewhere", { g: reader(["a"], "d"), h: reader(["d"], undefined, { republishesTo: ["b"] }) }, []],
  [
    "a ring of republishing alone",
    { g: reader(["a"], "d", { republishesTo: ["b"] }), h: reader(["b"], undefined, { republishesTo: ["a"] }) },
    [],
  ],
  [
    "a group that republishes to itself and targets its source",
    { g: reader(["a"], "a", { republishesTo: ["a"] }) },
    ["to-source error group.g"],
  ],
  [
    "a reader of the target and its source",
    { g: reader(["a"], "d"), h: reader(["d", "a"]) },
    ["shared-consumer error group.h"],
  ],
  [
    "the same, among many sources",
    { g: reader(["a", "b", "c"], "d"), h: reader(["d", "a"]) },
    ["shared-consumer error group.h"],
  ],
  [
    "the same, with a target of its own",
    { g: reader(["a"], "d"), h: reader(["d", "a"], "e") },
    ["shared-consumer error group.h"],
  ],
  [
    "a reader of the target and another topic",
    { g: reader(["a"], "d"), h: reader(["d", "b"]) },
    ["shared-consumer warning group.h"],
  ],
  ["a reader of two targets", { g: reader(["a"], "d"), h: reader(["b"], "e"), i: reader(["d", "e"]) }, []],
  [
    "a reader of a target that is its own source",
    { g: reader(["d"], "d"), h: reader(["d"]) },
    ["to-source error group.g"],
  ],
  ["a second layer", { g: reader(["a"], "d"), h: reader(["d"], "e") }, ["chain warning group.h"]],
  [
    "a diamond",
    { g: reader(["a"], "b"), h: reader(["b"], "d"), i: reader(["b"], "d") },
    ["chain warning group.h", "chain warning group.i"],
  ],
])("%s", (_, groups, expected) => expect(family(groups)).toEqual(expected));

test("a target with a producer is an ordinary topic", () => {
  const producers = { p: { topics: ["d"], client: "grpc-java" } };
  expect(family({ g: reader(["a"], "d"), h: reader(["d", "a"], "e") }, { producers })).toEqual([]);
});

test("a target whose name is unknown may be a source", () => {
  const document = rendered(manifest({ topics: topicsNamed("a", "d"), consumerGroups: { g: reader(["a"], "d") } }));
  document.resource[GROUP].mq__g.consume_retry_policy.dead_letter_target_topic = ref("var.target");
  expect(outcomes(checked(document), "dead-letter-to-source")).toEqual(["unchecked group.g"]);
});

test("a loop shows its shortest cycle, and a long one is cut", () => {
  const groups = { g: reader(["a"], "b"), h: reader(["b"], "c"), i: reader(["c"], "a"), j: reader(["b"], "a") };
  expect(findingOf(flow(groups), "dead-letter-loop").message).toMatch(
    /: group "g" → topic "b" → group "j" → topic "a" → group "g"$/,
  );
  const names = Array.from({ length: 5000 }, (_, index) => `t${index}`);
  const ring = Object.fromEntries(
    names.map((name, index) => [name, reader([name], names[(index + 1) % names.length])]),
  );
  expect(findingOf(flow(ring, { topics: topicsNamed(...names) }), "dead-letter-loop").message).toMatch(
    /… 9,987 more → group "t0"$/,
  );
});

test("a chain counts the deliveries of the worst way in", () => {
  const retries = (maxRetryTimes: number) => ({ maxRetryTimes });
  const groups = {
    f: reader(["a"], "b", retries(1)),
    g: reader(["a"], "b", retries(4)),
    k: reader(["a"], "e", retries(9)),
    h: reader(["b"], "c", retries(2)),
    i: reader(["e", "c"], "d", retries(0)),
  };
  const messages = flow(groups)
    .findings.filter(({ rule }) => rule === "dead-letter-chain")
    .map(({ message }) => message);
  expect(messages).toEqual([
    expect.stringMatching(/"h" .* in topic "b", .* 8 deliveries/),
    expect.stringMatching(/"i" .* in topic "e", .* 11 deliveries/),
  ]);
});

test("discarding needs a reason, unless the group reads only dead letters", () => {
  const document = terraform({
    topics: { a: topic("a"), d: topic("d") },
    groups: { g: group("g", nameOf("d")), h: group("h") },
  });
  const discarded = (h: object) =>
    outcomes(checked(document, { config: { instances: { mq: { consumerGroups: { h } } } } }), "dead-letter-discarded");
  expect(discarded({})).toEqual(["warning group.h"]);
  expect(discarded({ topics: [] })).toEqual(["warning group.h"]);
  expect(discarded({ topics: ["a", "d"] })).toEqual(["warning group.h"]);
  expect(discarded({ topics: ["d"] })).toEqual([]);
  expect(discarded({ discard: "metrics" })).toEqual([]);
});

test("a target is unread only when every group's topics are known", () => {
  const unread = (groups: object, more?: object) => outcomes(flow(groups, more), "dead-letter-unread");
  expect(unread({ g: reader(["a"], "d"), h: reader([]) })).toEqual(["warning topic.d"]);
  expect(unread({ g: reader(["a"], "d"), h: reader(undefined) })).toEqual(["unchecked topic.d"]);
  expect(unread({ g: reader(["a"], "d"), h: reader(["d"]) })).toEqual([]);
  expect(unread({ g: reader(["a"], "x") }, { existingTopics: { x: {} } })).toEqual(["unchecked topic.mq.x"]);
  expect(unread({ g: reader(["a"], "missing") })).toEqual([]);
});

test("origins matter when several sources share a target and one is unmarked", () => {
  const marked = { setsOriginalTopic: true };
  const origin = (groups: object, topics: object = {}) =>
    outcomes(flow(groups, { topics: { a: {}, b: {}, d: {}, ...topics } }), "dead-letter-origin");
  expect(origin({ g: reader(["a"], "d"), h: reader(["a"], "d") })).toEqual([]);
  expect(origin({ g: reader(["a", "d"], "d") })).toEqual([]);
  expect(origin({ g: reader(["a"], "d"), h: reader(["b"], "d"), i: reader(undefined, "d") }, { a: marked })).toEqual([
    "note topic.d",
  ]);
  expect(origin({ g: reader(["a"], "d"), h: reader(["b"], "d") }, { a: marked, b: marked })).toEqual([]);
});

describe.each([
  ["Terraform JSON", (document: object) => document],
  ["a state", stateOf],
])("users' own alarms, in %s", (_, as) => {
  const unmonitored = (metric: string, dimensions: object[] | undefined, more: object = {}, config?: object) => {
    const alarm = {
      name: "a",
      project: "acs_rocketmq",
      metric,
      contact_groups: ["x"],

      metric_dimensions: dimensions && JSON.stringify(dimensions),
      ...more,
    };
    const groups = { g: group("g", nameOf("d")), h: group("h", nameOf("d")), r: group("r") };
    const declared = config ?? {
      instances: { mq: { consumerGroups: { r: { topics: ["d"] }, g: { topics: [] }, h: { topics: [] } } } },
    };
    return outcomes(
      checked(as(terraform({ topics: { d: topic("d") }, groups, resources: { [ALARM]: { a: alarm } } })), {
        config: declared,
      }),
      "dead-letter-unmonitored",
    );
  };
  const on = (groupId?: string, name?: string) => ({ instanceId: MQ, groupId, topic: name });
  const NOTE = ["note topic.d"];

  test("arrivals must be watched for every group", () => {
    expect(unmonitored("SendDLQMessageCountPerGid", [on("g"), on("h")])).toEqual([]);
    expect(unmonitored("SendDLQMessageCountPerGid", [on("g")])).toEqual(NOTE);
    expect(unmonitored("SendDLQMessageCountPerGidTopic", [on()])).toEqual([]);
    expect(unmonitored("SendDLQMessageCountPerGid", undefined)).toEqual([]);
  });

  test("backlog is the reader's lag", () => {
    expect(unmonitored("ConsumerLag", [on("r")])).toEqual([]);
    expect(unmonitored("ConsumerLag", [on()])).toEqual([]);
    expect(unmonitored("ConsumerLagPerGidTopic", [on("r", "d")])).toEqual([]);
    expect(unmonitored("ConsumerLagPerGidTopic", [on("r", "other")])).toEqual(NOTE);
    expect(unmonitored("ConsumerLagPerGidTopic", [on("stranger", "other")])).toEqual(NOTE);
    expect(unmonitored("ConsumerLag", [on("g")])).toEqual(NOTE);
    expect(unmonitored("ConsumerLag", [on("r")], {}, {})).toEqual(["unchecked topic.d"]);
    expect(
      unmonitored("ReadyMessages", [on("g")], {
        composite_expression: { expression_list: [{ metric_name: "SendDLQMessageCountPerGid" }] },
        metric_dimensions: "[]",
      }),
    ).toEqual([]);
  });

  test("an alarm that is off, elsewhere or about something else does not count", () => {
    expect(unmonitored("ConsumerLag", [on("r")], { enabled: false })).toEqual(NOTE);
    expect(unmonitored("ConsumerLag", [on("r")], { project: "acs_rocketmq5" })).toEqual(NOTE);
    expect(unmonitored("ConsumerLag", [{ instanceId: "rmq-other", groupId: "r" }])).toEqual(NOTE);
    expect(unmonitored("InstanceApiCallTps", [on()])).toEqual(NOTE);
  });
});

test("dimensions are read through jsonencode, and through references in a first plan", () => {
  const withDimensions = (metric_dimensions: string) => {
    const alarm = {
      name: "a",
      project: "acs_rocketmq",
      metric: "SendDLQMessageCountPerGid",
      contact_groups: ["x"],
      metric_dimensions,
    };
    return terraform({
      topics: { d: topic("d") },
      groups: { g: group("g", nameOf("d")) },
      resources: { [ALARM]: { a: alarm } },
    });
  };
  const of = (input: object) => outcomes(checked(input), "dead-letter-unmonitored");
  expect(
    of(withDimensions(ref('jsonencode([{ instanceId = alicloud_rocketmq_instance.mq.id, groupId = "g" }])'))),
  ).toEqual([]);
  expect(of(withDimensions(ref("var.dimensions")))).toEqual(["unchecked topic.d"]);
  expect(
    of(firstPlanOf(withDimensions(JSON.stringify([{ instanceId: MQ, groupId: ref(`${GROUP}.g.consumer_group_id`) }])))),
  ).toEqual([]);
  expect(of(firstPlanOf(withDimensions(JSON.stringify([{ instanceId: MQ, groupId: "g" }]))))).toEqual([
    "unchecked topic.d",
  ]);
});

test("a long chain adds up every layer, in whatever order it is declared", () => {
  const once = { maxRetryTimes: 0 };
  const groups = {
    z: reader(["d"], "e", once),
    y: reader(["c"], "d", once),
    x: reader(["b"], "c", once),
    quick: reader(["a"], "c", once),
    w: reader(["a"], "b", { maxRetryTimes: 9 }),
  };
  const totals = flow(groups)
    .findings.filter(({ rule }) => rule === "dead-letter-chain")
    .map(({ message }) => /"(\w)".* (\d+) deliveries/.exec(message)?.slice(1).join(" "));
  expect(totals).toEqual(["z 13", "y 12", "x 11"]);
});

test("a ring that feeds another, or a finished path, is still its own loop", () => {
  const groups = {
    k: reader(["c"], "d"),
    j: reader(["d"], "c"),
    h: reader(["a"], "b", { republishesTo: ["c"] }),
    g: reader(["b"], "a"),
    before: reader(["e"], "a"),
  };
  expect(outcomes(flow(groups), "dead-letter-loop")).toEqual(["error group.g", "error group.j"]);
  expect(
    family({ f: reader(["c"], "d"), g: reader(["a"], "b", { republishesTo: ["c"] }), h: reader(["b"], "c") }),
  ).not.toContainEqual(expect.stringContaining("loop"));
});

test("many sources of a target do not make its reader's other topic one of them", () => {
  expect(family({ g: reader(["a", "b", "c"], "d"), h: reader(["d", "e"]) })).toEqual([
    "shared-consumer warning group.h",
  ]);
});

test("only a target that exists is to be monitored", () => {
  expect(outcomes(flow({ g: reader(["a"], "missing") }), "dead-letter-unmonitored")).toEqual([]);
});

test("a chain waits for its longer branch, at a topic and at a group", () => {
  const once = { maxRetryTimes: 0 };
  const totalOf = (groups: object) =>
    flow(groups).findings.find(({ rule, resource }) => rule === "dead-letter-chain" && resource.endsWith("last"))
      ?.message;
  const long = { f: reader(["a"], "b", { maxRetryTimes: 9 }), g: reader(["b"], "c", once) };
  const onward = { h: reader(["c"], "d", once), last: reader(["d"], "e", once) };
  expect(totalOf({ short: reader(["a"], "c", once), ...onward, ...long })).toContain("13 deliveries");
  const topics = topicsNamed("a", "b", "c", "d", "e", "x");
  const joining = { short: reader(["a"], "x", once), ...onward, h: reader(["x", "c"], "d", once), ...long };
  expect(flow(joining, { topics }).findings).toContainEqual(
    expect.objectContaining({ message: expect.stringMatching(/"last".* 13 deliveries/) }),
  );
});

test("of equal ways round or equal targets, the first by name is shown, whatever the order of declaration", () => {
  const groups = { g: group("g", "b"), j: group("j", "a"), i: group("i", "a") };
  const config = {
    instances: { mq: { consumerGroups: { g: { topics: ["a"] }, j: { topics: ["b"] }, i: { topics: ["b"] } } } },
  };
  expect(findingOf(checked(terraform({ groups }), { config }), "dead-letter-loop").message).toContain(
    'topic "b" → group "i"',
  );
  const mix = { g: reader(["a"], "e"), h: reader(["a"], "d"), i: reader(["e", "d", "b"]) };
  expect(findingOf(flow(mix), "dead-letter-shared-consumer").message).toContain('dead letters in topic "d"');
});

test("a loop of twelve stops is shown whole, and a longer one is cut there", () => {
  const stopsIn = (count: number) => {
    const names = Array.from({ length: count }, (_, index) => `t${index}`);
    const ring = Object.fromEntries(names.map((name, index) => [name, reader([name], names[(index + 1) % count])]));
    return findingOf(flow(ring, { topics: topicsNamed(...names) }), "dead-letter-loop").message.split(" → ");
  };
  expect([stopsIn(6).length, stopsIn(7).slice(13)]).toEqual([13, ["… 1 more", 'group "t0"']]);
});

test("a target that is managed here is no source, even when its name is unknown", () => {
  const document = terraform({ topics: { d: topic(ref("var.name")) }, groups: { g: group("g", nameOf("d")) } });
  const config = { instances: { mq: { consumerGroups: { g: { topics: [] } } } } };
  expect(outcomes(checked(document, { config }), "dead-letter-to-source")).toEqual([]);
});

test("an unknown count of retries is not put into words", () => {
  const document = terraform({ groups: { g: group("g", undefined, { policy: { max_retry_times: ref("var.n") } }) } });
  expect(findingOf(checked(document), "dead-letter-discarded").message).toContain("after its last retry");
});

test("an alarm on another metric casts no doubt, however vague its dimensions", () => {
  const alarm = { name: "a", project: "acs_rocketmq", metric: "InstanceApiCallTps", metric_dimensions: ref("var.d") };
  const parts = {
    topics: { d: topic("d") },
    groups: { g: group("g", nameOf("d")) },
    resources: { [ALARM]: { a: alarm } },
  };
  expect(outcomes(checked(terraform(parts)), "dead-letter-unmonitored")).toEqual(["note topic.d"]);
});
