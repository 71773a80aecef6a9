import Ajv from "ajv";
import { load } from "js-yaml";
import { readFileSync } from "node:fs";
import schema from "../../schemas/manifest.schema.json";
import { GROUP, INSTANCE, manifest, reader, SETTINGS, TOPIC } from "../support/builders";
import { providerMisfits } from "../support/provider-fit";
import { rendered } from "../support/render";
import { checked, errorsOf, essenceOf, findingOf } from "../support/verdicts";

const HEAD = "instances:\n  mq:\n    spec: rmq.p2.4xlarge\n    vpcId: vpc-1\n    vswitchIds: [vsw-1]\n";
const EXAMPLE = readFileSync("examples/manifest/rocketmq.yaml", "utf8");

test("every error is reported in one run, with its place, the value found and the values allowed", () => {
  const text = `${HEAD}    topics:
      orders: { messageType: FIFI }
      parked: { messageType: DELAY }
    consumerGroups:
      billing:
        topics: [ordres]
        maxRetryTime: 2000
        deadLetter: { topic: parked }
      audit:
        topics: orders
`;
  const errors = checked(text).findings.filter(({ severity }) => severity === "error");
  expect(
    errors.map(({ line, column, message, help }) => `${line}:${column} ${message} | ${help.split(/[?.]|:\n/)[0]}`),
  ).toEqual([
    '7:17 messageType is "FIFI", but must be "NORMAL", "FIFO", "DELAY" or "TRANSACTION" | did you mean "FIFO"',
    "10:7 maxRetryTimes is 2000, but must be a whole number from 0 to 1,000 | Retries before a message is dead-lettered",
    '11:18 "ordres" is not declared on this instance | did you mean "orders"',
    '12:9 "maxRetryTime" is not a key that is allowed here | did you mean "maxRetryTimes"',
    '13:9 group "billing" sends dead letters to topic "parked", a DELAY topic, which the service refuses | send them to a NORMAL or FIFO topic',
    "14:7 deadLetter is missing | add deadLetter",
    '15:9 topics is "orders", but must be a list | The topics that the group consumes',
  ]);
});

test.each([
  [{ spec: undefined, specs: SETTINGS.spec }, '"specs" is not a key'],
  [{ spec: "big" }, "state seriesCode too"],
  [{ seriesCode: "ultimate" }, "of the professional series"],
  [{ period: 1 }, 'needs paymentType "Subscription"'],
  [{ vswitchIds: [] }, "needs a vSwitch"],
  [{ vpcId: true }, "must be text or { variable: NAME }"],
  [{ storageSecretKey: "key" }, "needs storageEncryption"],
  [{ alarms: { contactGroup: "a", consumerLag: true } }, "a number of 0 or more or false"],
  [
    { consumerGroups: { g: { deadLetter: { topic: "a", discard: "b" } } }, topics: { a: {} } },
    "one key, topic or discard",
  ],
  [{ consumerGroups: { g: { deadLetter: { discard: " " } } } }, "not blank"],
  [{ consumerGroups: { g: { deadLetter: "DLQ" } } }, "one key, topic or discard"],
  [{ producers: { p: { topics: [], client: "remoting" } } }, "a list that is not empty"],
  [{ accounts: { app: { password: { variable: "p" }, grantConsume: ["g"] } } }, '"g" is not declared'],
])("%j is one error", (inside, message) => {
  expect(checked(manifest(inside)).findings.filter(({ severity }) => severity === "error")).toMatchObject([
    { rule: "invalid-value", message: expect.stringContaining(message) },
  ]);
});

test("one key cannot be both a new and an existing instance", () => {
  expect(
    findingOf(checked(manifest({}, { existingInstances: { mq: { instanceId: "rmq-1" } } })), "invalid-value").message,
  ).toContain('two instances have the key "mq"');
});

describe("as people type it", () => {
  const clean = `${HEAD}    autoScaling: true
    topics:
      orders: { messageType: FIFO }
      dead: {}
    consumerGroups:
      a: { topics: [orders], maxRetryTimes: 5, deadLetter: { topic: dead } }
      b: { topics: [orders], maxRetryTimes: 5, deadLetter: { topic: orders } }
`;
  test.each([
    ["other letter case", clean.replace("FIFO", "fifo")],
    ["quoted numbers and booleans", clean.replaceAll(": 5", ': "5"').replace("true", '"True"')],
    ["an empty entry", clean.replace(" {}", "")],
    ["blank lines, comments and a document marker", `---\n\n# note\n${clean.replaceAll("\n", "\n\n")}\n---\n`],
    [
      "anchors and merges",
      clean.replace("a: {", "a: &base {").replace(/b: .*/, "b: { <<: *base, deadLetter: { topic: orders } }"),
    ],
    ["JSON", JSON.stringify(load(clean), null, "\t")],
  ])("%s gives the same Terraform and the same findings", (_, text) => {
    expect(rendered(text)).toEqual(rendered(clean));
    expect(essenceOf(checked(text))).toEqual(essenceOf(checked(clean)));
  });

  test("a merged value's error points at its anchor", () => {
    const text = `${HEAD}    topics:\n      a: &base\n        maxSendTps: 0\n      b:\n        <<: [*base]\n`;
    expect(checked(text).findings.map(({ line }) => line)).toEqual([8, 8]);
  });

  test("a repeated key is refused, since one of the two would be lost", () => {
    expect(() => checked(`${HEAD}    topics:\n      a: {}\n      a: {}\n`)).toThrow(/:8:7: .*duplicated/);
  });
});

test.each(["__proto__", "constructor"])("%s is an ordinary name", (name) => {
  const text =
    `${HEAD}    tags: { NAME: x }\n    topics:\n      NAME: { messageType: delay }\n    consumerGroups:\n      NAME: { topics: [], deadLetter: { topic: NAME } }\n`
      .replace("mq:", "NAME:")
      .replaceAll("NAME", name);
  expect(errorsOf(checked(text))).toEqual(["dead-letter-topic-type"]);
  expect(Object.keys((Object.values(rendered(text).resource[INSTANCE])[0] as any).tags)).toEqual([name]);
});

test("addresses follow from instance and name, and are in users' states", () => {
  const names = ["orders", "order_events", "DLQ-orders", "a__b", "_a", "50%", "2024"];
  const document = rendered({
    instances: { mq: { ...SETTINGS, topics: Object.fromEntries(names.map((name) => [name, {}])) }, "1st": SETTINGS },
  });
  expect(Object.keys(document.resource[TOPIC])).toEqual([
    "mq__2024",
    "mq__DLQ-orders",
    "mq___353025",
    "mq___5f61",
    "mq___615f5f62",
    "mq__order_events",
    "mq__orders",
  ]);
  expect(Object.keys(document.resource[INSTANCE])).toEqual(["_317374", "mq"]);
});

test("the order of a manifest changes nothing", () => {
  const reversed = JSON.parse(JSON.stringify(load(EXAMPLE)), (_, value) =>
    value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value,
  );
  expect(rendered(reversed)).toEqual(rendered(EXAMPLE));
});

test("text stays text, and a variable is declared", () => {
  const document = rendered(
    manifest({
      remark: "${file(x)} %{ if }",
      vpcId: { variable: "vpc" },
      tags: { "${k}": "v", variable: "x" },
      consumerGroups: { g: { ...reader([]), deadLetter: { discard: "${a}" } } },
    }),
  );
  expect(document.resource[INSTANCE].mq).toMatchObject({
    remark: "$${file(x)} %%{ if }",
    tags: { "$${k}": "v", variable: "x" },
    network_info: { vpc_info: { vpc_id: "${var.vpc}" } },
  });
  expect(document.resource.terraform_data.rocketmq_iac.input.instances[0].groups[0].discard).toBe("$${a}");
  expect(document.variable).toEqual({ vpc: { type: "string" } });
});

test("a change to producers, subscriptions or waivers alone touches no cloud resource", () => {
  const cloud = (document: any) => ({ ...document.resource, terraform_data: undefined });
  const topics = { a: {}, b: {} };
  const before = rendered(manifest({ topics, consumerGroups: { g: reader(["a"]) } }));
  const waivers = [{ rule: "send-duplicates", resource: "g", reason: "harmless" }];
  const after = rendered(
    manifest(
      {
        topics,
        consumerGroups: { g: reader(["b"], undefined, { readRate: 5 }) },
        producers: { p: { topics: ["b"], client: "remoting" } },
      },
      { waivers },
    ),
  );
  expect(cloud(after)).toEqual(cloud(before));
  expect(after.resource.terraform_data).not.toEqual(before.resource.terraform_data);
  expect(JSON.stringify(cloud(after))).not.toContain("terraform_data");
});

test("the example fits the published schema, passes, and fits the provider's schema", () => {
  expect(new Ajv({ allowUnionTypes: true }).validate(schema, load(EXAMPLE))).toBe(true);
  expect(checked(EXAMPLE)).toMatchObject({ findings: [], unchecked: [] });
  expect(providerMisfits(rendered(EXAMPLE))).toEqual([]);
  expect(rendered(EXAMPLE).resource[GROUP].mq__billing.consume_retry_policy.dead_letter_target_topic).toBe(
    `\${${TOPIC}.mq__DLQ-orders.topic_name}`,
  );
});

test("every key of the published schema has a description", () => {
  const objects = [schema, ...Object.values<any>(schema.definitions)];
  expect(
    objects.flatMap(({ properties }) =>
      Object.entries<any>(properties)
        .filter(([, each]) => !each.description)
        .map(([key]) => key),
    ),
  ).toEqual([]);
});

test("a mistake inside deadLetterQueue is reported like any other", () => {
  const messagesFor = (deadLetterQueue: unknown) =>
    checked(manifest({ topics: { orders: { deadLetterQueue } } })).findings.map(({ message }) => message);
  expect(messagesFor({ topic: { messageType: "DELAY" } })).toEqual([expect.stringMatching(/"NORMAL" or "FIFO"/)]);
  expect(messagesFor({ readerNam: "triage" })).toEqual([expect.stringContaining('"readerNam" is not a key')]);
  expect([messagesFor("true"), messagesFor(false), messagesFor({ topic: { messageType: "fifo" } })]).toEqual([
    [],
    [],
    [],
  ]);
});
