import { acl, ACL, manifest, reader, ref, SETTINGS, topicsNamed } from "../support/builders";
import { rendered } from "../support/render";
import { checked, findingOf, outcomes } from "../support/verdicts";

const sending = (producer: object, more: object = {}) =>
  manifest({ topics: { t: {} }, producers: { p: { topics: ["t"], client: "grpc-java", ...producer } }, ...more });
const of = (rule: string, producer: object, more?: object) =>
  outcomes(checked(sending(producer, more)), rule).map((line) => line.replace("producer.mq.", ""));
const TRANSACTIONAL = { topics: { t: { messageType: "TRANSACTION" } } };

/** The same, with one of its facts taken from a variable. */
function withUnknown(list: "producers" | "groups", fact: string, input: object) {
  const document = rendered(input);
  document.resource.terraform_data.rocketmq_iac.input.instances[0][list][0][fact] = ref("var.x");
  return checked(document);
}

describe("send-deadline", () => {
  test.each([
    ["grpc-java", 2, 13_160],
    ["grpc-go", 2, 13_160],
    ["grpc-go", 0, 13_160],
    ["grpc-node", 2, 9004],
    ["grpc-java", 0, 3000],
    ["grpc-java", 5, 43_295],
    ["documented", 5, 33_772],
    ["documented", 0, 3000],
    ["remoting", 5, 3000],
  ])("%s with %i retries blocks for %i ms at most", (client, retries, longest) => {
    expect(of("send-deadline", { client, retries, deadlineMs: longest })).toEqual([]);
    expect(of("send-deadline", { client, retries, deadlineMs: longest - 1 })).toEqual(["error p"]);
  });

  test("an asynchronous send, or one with no deadline, is silent", () => {
    expect(of("send-deadline", { mode: "async", deadlineMs: 1 })).toEqual([]);
    expect(of("send-deadline", { retries: 100 })).toEqual([]);
  });

  test("only some clients retry a transactional send", () => {
    expect(of("send-deadline", { client: "grpc-node", deadlineMs: 3000 }, TRANSACTIONAL)).toEqual([]);
    expect(of("send-deadline", { client: "documented", deadlineMs: 3000 }, TRANSACTIONAL)).toEqual([]);
    expect(of("send-deadline", { client: "grpc-java", deadlineMs: 3000 }, TRANSACTIONAL)).toEqual(["error p"]);
    expect(
      of(
        "send-deadline",
        { client: "grpc-node", deadlineMs: 3000, topics: ["t", "u"] },
        { topics: { ...TRANSACTIONAL.topics, u: {} } },
      ),
    ).toEqual(["error p"]);
  });

  test("with too short a deadline, no retry count is offered", () => {
    expect(findingOf(checked(sending({ client: "remoting", deadlineMs: 100 })), "send-deadline")).toMatchObject({
      message: 'producer "p" can block its caller for 3 s, past its deadline of 100 ms',
      help: "shorten timeoutMs, or send asynchronously",
    });
  });

  test.each(["retries", "timeoutMs", "deadlineMs", "client", "mode"])("an unknown %s is not checked", (fact) => {
    expect(outcomes(withUnknown("producers", fact, sending({ deadlineMs: 1 })), "send-deadline")).toEqual([
      "unchecked producer.mq.p",
    ]);
  });
});

test.each([
  [{ client: "grpc-java" }, undefined],
  [{ client: "grpc-go" }, undefined],
  [{ client: "documented" }, undefined],
  [{ client: "grpc-node" }, "almost no wait"],
  [{ client: "remoting" }, "215"],
  [{ retries: 0 }, "no retry"],
  [{ client: "grpc-node", backsOff: true }, undefined],
])("throttling with %j", (producer, gap) => {
  const messages = checked(sending(producer))
    .findings.filter(({ rule }) => rule === "send-throttling-unhandled")
    .map(({ message }) => message);
  expect(messages).toEqual(gap ? [expect.stringContaining(gap)] : []);
});

test("duplicates need a retry, a reader and no key", () => {
  const duplicates = (producer: object, g: object) =>
    of("send-duplicates", producer, { topics: topicsNamed("t", "u"), consumerGroups: { g } });
  expect(duplicates({}, reader(["t"]))).toEqual(["note group.g"]);
  expect(duplicates({ retries: 0 }, reader(["t"]))).toEqual([]);
  expect(duplicates({ retries: 0, backsOff: true }, reader(["t"]))).toEqual(["note group.g"]);
  expect(duplicates({}, reader(["u"]))).toEqual([]);
  expect(duplicates({}, reader(undefined))).toEqual(["unchecked group.g"]);
  expect(outcomes(checked(manifest({ consumerGroups: { g: reader(undefined) } })), "send-duplicates")).toEqual([]);
});

describe("capacity-exceeded, on 4,000 TPS", () => {
  const readers = (count: number) => ({
    consumerGroups: Object.fromEntries(Array.from({ length: count }, (_, index) => [`g${index}`, reader(["t"])])),
  });

  test.each([
    ["half is for sending", {}, {}, 2000],
    ["4 KB is one unit", { messageBytes: 4096 }, {}, 2000],
    ["a byte more is two", { messageBytes: 4097 }, {}, 1000],
    ["FIFO counts five times", {}, { topics: { t: { messageType: "FIFO" } } }, 400],
    ["every group receives", {}, readers(4), 500],
    ["the ratio moves the split", {}, { sendReceiveRatio: 0.25 }, 1000],
    ["on both sides", {}, { sendReceiveRatio: 0.25, ...readers(6) }, 500],
    ["elastic TPS adds 2,000", {}, { autoScaling: true }, 3000],
    ["a declared figure wins", {}, { capacity: { tps: 100 } }, 50],
    [
      "a rate is spread over its topics",
      { topics: ["t", "u"] },
      { topics: { t: {}, u: { messageType: "DELAY" } }, capacity: { tps: 600 } },
      100,
    ],
  ])("%s", (_, producer, more, most) => {
    expect(of("capacity-exceeded", { ...producer, peakRate: most }, more)).toEqual([]);
    expect(of("capacity-exceeded", { ...producer, peakRate: most + 1 }, more)).toEqual(["warning instance.mq"]);
  });

  test("it says whose figure it uses, and what would fit", () => {
    expect(
      findingOf(checked(sending({ peakRate: 2500 }, { capacity: { tps: 4000 } })), "capacity-exceeded").message,
    ).toMatch(/\(declared\)$/);
    expect(findingOf(checked(sending({ peakRate: 1e6 })), "capacity-exceeded").help).toContain("no specification");
  });

  test("caps count plain messages", () => {
    const capped = {
      topics: { t: { maxSendTps: 100 } },
      consumerGroups: { g: reader(["t"], undefined, { maxReceiveTps: 101 }) },
    };
    expect(of("capacity-exceeded", { peakRate: 100, messageBytes: 9000 }, capped)).toEqual([]);
    expect(of("capacity-exceeded", { peakRate: 101 }, capped)).toEqual(["warning topic.t"]);
    expect(of("capacity-exceeded", { peakRate: 102 }, capped)).toEqual(["warning group.g", "warning topic.t"]);
  });

  test("a gap in the declaration is listed, unless the limit is passed anyway", () => {
    const undeclared = { consumerGroups: { g: reader(undefined) } };
    expect(of("capacity-exceeded", { peakRate: 1 }, undeclared)).toEqual(["unchecked instance.mq"]);
    expect(of("capacity-exceeded", { peakRate: 9000 }, undeclared)).toEqual(["warning instance.mq"]);
    expect(of("capacity-exceeded", { peakRate: 1 }, { spec: "rmq.p9.4xlarge" })).toEqual(["unchecked instance.mq"]);
    expect(of("capacity-exceeded", { peakRate: 1 }, { topics: {}, existingTopics: { t: {} } })).toEqual([
      "unchecked instance.mq",
    ]);
    expect(outcomes(withUnknown("producers", "peakRate", sending({})), "capacity-exceeded")).toEqual([
      "unchecked instance.mq",
    ]);
    expect(outcomes(withUnknown("producers", "messageBytes", sending({ peakRate: 1 })), "capacity-exceeded")).toEqual([
      "unchecked instance.mq",
    ]);
    expect(of("capacity-exceeded", {}, undeclared)).toEqual([]);
  });
});

test("backlog grows by what all the group's topics take", () => {
  const input = (g: object) =>
    sending({ topics: ["t", "u", "v"], peakRate: 300 }, { topics: topicsNamed("t", "u", "v"), consumerGroups: { g } });
  const backlog = (g: object) => outcomes(checked(input(g)), "backlog-growth");
  expect(backlog(reader(["t", "u"], undefined, { readRate: 200 }))).toEqual([]);
  expect(backlog(reader(["t", "u"], undefined, { readRate: 199 }))).toEqual(["warning group.g"]);
  expect(backlog(reader(["t", "u"]))).toEqual([]);
  expect(backlog(reader(undefined, undefined, { readRate: 1 }))).toEqual(["unchecked group.g"]);
  expect(outcomes(withUnknown("groups", "readRate", input(reader(["t"]))), "backlog-growth")).toEqual([
    "unchecked group.g",
  ]);
  expect(
    outcomes(withUnknown("producers", "peakRate", input(reader(["t"], undefined, { readRate: 1 }))), "backlog-growth"),
  ).toEqual(["unchecked group.g"]);
});

test("quotas come from the catalogue, and one that is unknown is listed only past the smallest", () => {
  const quota = (count: number, more: object = {}) =>
    outcomes(
      checked(manifest({ topics: topicsNamed(...Array.from({ length: count }, (_, index) => `t${index}`)), ...more })),
      "quota-exceeded",
    );
  expect(quota(500)).toEqual([]);
  expect(quota(501)).toEqual(["warning instance.mq"]);
  expect(quota(300, { spec: "rmq.p9.4xlarge" })).toEqual([]);
  expect(quota(301, { spec: "rmq.p9.4xlarge" })).toEqual(["unchecked instance.mq"]);
  expect(quota(0, { capacity: { maxGroups: 1 }, consumerGroups: { g: reader([]), h: reader([]) } })).toEqual([
    "warning instance.mq",
  ]);
});

describe("access-missing", () => {
  const ENFORCING = { aclTypes: ["apache_acl"], defaultVpcAuthFree: false };
  const entry = (resourceType: string, resourceName: string, decision = "Allow") => ({
    resourceType,
    resourceName,
    actions: ["Sub"],
    decision,
  });
  const input = (account: object | undefined, g: object = { account: "app" }, more: object = ENFORCING) =>
    manifest({
      topics: topicsNamed("t", "u", "d"),
      consumerGroups: { g: reader(["t"], "d", g) },
      accounts: account && { app: { password: { variable: "p" }, ...account } },
      ...more,
    });
  const access = (...args: Parameters<typeof input>) => outcomes(checked(input(...args)), "access-missing");

  test("a long list of missing grants says how many are left out", () => {
    const names = ["t1", "t2", "t3", "t4", "t5", "t6"];
    const many = input({}, { account: "app", topics: names }, { ...ENFORCING, topics: topicsNamed("d", ...names) });
    expect(findingOf(checked(many), "access-missing").message).toContain('Sub on topic "t4" and 2 more, so');
  });

  test("a consumer needs its group and its topics, and nothing for dead letters", () => {
    expect(access({ grantConsume: ["g"] })).toEqual([]);
    expect(access({ acls: [entry("Group", "g"), entry("Topic", "t")] })).toEqual([]);
    expect(findingOf(checked(input({ acls: [entry("Topic", "t")] })), "access-missing").message).toContain(
      'lacks Sub on group "g", so',
    );
    expect(findingOf(checked(input({ acls: [entry("Group", "g")] })), "access-missing").message).toContain(
      'lacks Sub on topic "t", so',
    );
  });

  test("republishing needs Pub", () => {
    expect(access({ grantConsume: ["g"] }, { account: "app", republishesTo: ["u"] })).toEqual(["warning group.g"]);
    expect(access({ grantConsume: ["g"], grantPublish: ["u"] }, { account: "app", republishesTo: ["u"] })).toEqual([]);
  });

  test("a grant on a group shows the role, and a denial does not", () => {
    expect(access({ acls: [entry("Group", "g")] }, {})).toEqual(["warning group.g"]);
    expect(access({ acls: [entry("Group", "g", "Deny")] }, {})).toEqual([]);
    expect(access({ acls: [entry("Topic", "g")] }, {})).toEqual([]);
  });

  test("an account that is denied, disabled or absent cannot play its role", () => {
    expect(access({ grantConsume: ["g"], acls: [entry("Topic", "t", "Deny")] })).toEqual(["warning group.g"]);
    expect(
      findingOf(checked(input({ grantConsume: ["g"], accountStatus: "DISABLE" })), "access-missing").message,
    ).toContain("disabled");
    expect(findingOf(checked(input(undefined)), "access-missing").help).toContain("declare the account");
  });

  test("a group's grant says nothing of a producer of its name, and a disabled account that is not its own is no fault", () => {
    const producers = { g: { topics: ["u"], client: "grpc-java" } };
    expect(access({ grantConsume: ["g"] }, {}, { ...ENFORCING, producers })).toEqual([]);
    expect(access({ grantConsume: ["g"], accountStatus: "DISABLE" }, {})).toEqual([]);
  });

  test("the first five missing grants are named, in order", () => {
    const names = ["g", "f", "e", "d", "c", "b", "a"];
    const more = {
      ...ENFORCING,
      topics: topicsNamed(...names),
      consumerGroups: { g: reader(names, undefined, { account: "app" }) },
    };
    const { message } = findingOf(checked(input({}, {}, more)), "access-missing");
    expect(
      message
        .match(/Sub on \w+ "\w"/g)
        ?.join()
        .replaceAll("Sub on ", ""),
    ).toBe('group "g",topic "a",topic "b",topic "c",topic "d"');
  });

  test("an instance that cannot enforce grants is one finding", () => {
    expect(access({}, undefined, {})).toEqual(["warning instance.mq"]);
    expect(access({ grantConsume: ["g"] }, undefined, { ...ENFORCING, defaultVpcAuthFree: true })).toEqual([
      "warning instance.mq",
    ]);
    expect(access(undefined, undefined, {})).toEqual([]);
  });

  test.each([
    { resource_name: "*" },
    { resource_name: ref("var.name") },
    { actions: ref("var.actions") },
    { resource_type: "Group", actions: ref("var.actions") },
  ])("a grant with %j may be the one needed", (edit) => {
    const document = rendered(input({}));
    document.resource[ACL] = {
      a: acl({ actions: ["Sub"], ...edit }),
    };
    expect(outcomes(checked(document), "access-missing")).toEqual(["unchecked group.g"]);
  });

  test("on an instance that is not here, a declared account is still held to its role", () => {
    const { spec, vpcId, vswitchIds, ...members } = input({}, undefined, {}).instances.mq;
    expect(
      outcomes(checked({ existingInstances: { mq: { instanceId: "rmq-1", ...members } } }), "access-missing"),
    ).toEqual(["unchecked instance.mq", "warning group.g"]);
  });
});

test("one vague producer among several is enough for a gap, and a group with no rate is never judged", () => {
  const producers = {
    p: { topics: ["t", "u"], client: "grpc-java", peakRate: 1 },
    q: { topics: ["t"], client: "grpc-java" },
  };
  const report = checked(
    manifest({ topics: { t: {} }, existingTopics: { u: {} }, producers, consumerGroups: { g: reader(undefined) } }),
  );
  expect([outcomes(report, "capacity-exceeded").length, outcomes(report, "backlog-growth")]).toEqual([3, []]);
});

test("an unknown client or cap is listed as not checked", () => {
  expect(outcomes(withUnknown("producers", "client", sending({})), "send-throttling-unhandled")).toEqual([
    "unchecked producer.mq.p",
  ]);
  expect(of("send-throttling-unhandled", {})).toEqual([]);
  const document = rendered(sending({ peakRate: 1 }));
  document.resource.alicloud_rocketmq_topic.mq__t.max_send_tps = ref("var.cap");
  expect(outcomes(checked(document), "capacity-exceeded")).toEqual(["unchecked topic.t"]);
});

test("ACLs with no account here still need an instance that enforces them, and a stranger's account may have its grants", () => {
  const document = rendered(manifest());
  document.resource[ACL] = { a: acl() };
  expect(outcomes(checked(document), "access-missing")).toEqual(["warning instance.mq"]);
  const members = {
    accounts: { app: { password: { variable: "p" } } },
    producers: { p: { topics: ["t"], client: "grpc-java", account: "stranger" } },
  };
  expect(
    outcomes(checked({ existingInstances: { mq: { instanceId: "rmq-1", ...members } } }), "access-missing"),
  ).toEqual(["unchecked instance.mq", "unchecked producer.mq.p"]);
});

test("one unknown peak among several leaves a backlog unchecked, and with no producer there is none to judge", () => {
  const producer = { topics: ["t"], client: "grpc-java", peakRate: 1 };
  const consumerGroups = { g: reader(["t"], undefined, { readRate: 9 }) };
  const input = sending({}, { producers: { p: producer, q: producer }, consumerGroups });
  expect(outcomes(withUnknown("producers", "peakRate", input), "backlog-growth")).toEqual(["unchecked group.g"]);
  const alone = manifest({ consumerGroups: { g: reader(undefined, undefined, { readRate: 9 }) } });
  expect(outcomes(checked(alone), "backlog-growth")).toEqual([]);
});

test("a producer on one instance casts no doubt on the groups of another", () => {
  const { instances } = sending({});
  const other = { ...SETTINGS, consumerGroups: { g: reader(undefined) } };
  expect(outcomes(checked({ instances: { ...instances, other } }), "send-duplicates")).toEqual([]);
});

test("a producer whose topics are unknown is not taken for a transactional one", () => {
  const report = withUnknown("producers", "topics", sending({ client: "documented", deadlineMs: 3000 }));
  expect(outcomes(report, "send-deadline")).toEqual(["error producer.mq.p"]);
});
