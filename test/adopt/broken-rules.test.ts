import { readdirSync } from "node:fs";
import fc from "fast-check";
import { adopt } from "../../lib/adopt/adopt";
import { asYaml } from "../../lib/adopt/check-manifest";
import { loadSettings } from "../../lib/check/settings";
import { stateInput } from "../../lib/inputs/load";
import { RUNS } from "../properties/arbitraries";
import { acl, ACCOUNT, ACL, group, instance, MQ, terraform, topic } from "../support/builders";
import { cli } from "../support/cli";
import { stateOf } from "../support/engine";
import { fileWith, folderWith } from "../support/files";
import { checked, errorsOf } from "../support/verdicts";

type Method = "moved" | "import";

function adopted(document: object, method: Method, config?: object) {
  const settings = loadSettings({ config: config ? fileWith(config) : false });
  const { manifest, notes, errors } = adopt(stateInput("state", stateOf(document)), method, settings);
  return { manifest: manifest as any, notes: notes.join("\n"), errors, report: checked(asYaml(manifest), { config }) };
}

const toDelayTopic = terraform({
  topics: { t: topic("t", { message_type: "DELAY" }) },
  groups: { bad: group("bad", "t"), good: group("good") },
});

const serverless = {
  series_code: "standard",
  sub_series_code: "serverless",
  product: { msg_process_spec: "rmq.s3.nxlarge" },
  vpc: { security_group_ids: "sg-1", vswitches: [{ vswitch_id: "a" }, { vswitch_id: "b" }] },
};

test.each<[string, object]>([
  ["a single-node instance", { sub_series_code: "single_node" }],
  ["a serverless instance", { ...serverless, commodity_code: "ons_rmqsrvlesspost_public_cn" }],
  [
    "a serverless instance of an international account",
    { ...serverless, commodity_code: "ons_rmqsrvlesspost_public_intl" },
  ],
])("%s is adopted whole, both ways", (_, settings) => {
  for (const method of ["moved", "import"] as const) {
    const { manifest, notes, errors, report } = adopted(terraform({ instances: { mq: instance(settings) } }), method);
    expect([errors, errorsOf(report), notes, Object.keys(manifest.instances)]).toEqual([[], [], "", ["mq"]]);
  }
});

test("an error that can be waived is waived, and named", () => {
  const config = { failOnWarnings: true };
  const document = terraform({
    groups: { g: group("g", undefined, { policy: { retry_policy: "FixedRetryPolicy" } }) },
  });
  const { manifest, notes, report } = adopted(document, "moved", config);
  expect(manifest.waivers).toEqual([expect.objectContaining({ rule: "retry-policy-mismatch" })]);
  expect(notes).toContain("Waived, since it is deployed this way. retry-policy-mismatch");
  expect([errorsOf(report), report.waived.length]).toEqual([[], 1]);
});

test("an error that cannot be waived leaves only its resource out of an import", () => {
  const { manifest, notes, report } = adopted(toDelayTopic, "import");
  expect(Object.keys(manifest.instances.mq.consumerGroups)).toEqual(["good"]);
  expect(notes).toContain('Not adopted: group "bad". dead-letter-topic-type');
  expect([errorsOf(report), manifest.waivers]).toEqual([[], undefined]);
});

test("and stops a move, which would destroy what it left out", () => {
  const cwd = folderWith({ state: stateOf(toDelayTopic) });
  expect(cli(["import", "state", "-o", "rocketmq.yaml"], { cwd })).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/Nothing was written.*\n.*dead-letter-topic-type.*\n.*--by import/),
  });
  expect(readdirSync(cwd)).toEqual(["state"]);
});

test("a loss is never waived: a tainted topic stops a move", () => {
  const state = stateOf(terraform({ topics: { t: topic("t") } }));
  state.resources.at(-1).instances[0].status = "tainted";
  const { errors } = adopt(stateInput("state", state), "moved", loadSettings({ config: false }));
  expect(errors.map(({ rule }) => rule)).toContain("data-loss");
});

test("a move drops a remark that the provider refuses, and says so", () => {
  const { manifest, notes, errors } = adopted(terraform({ topics: { t: topic("t", { remark: "a b" }) } }), "moved");
  expect([errors, manifest.instances.mq.topics.t.remark]).toEqual([[], undefined]);
  expect(notes).toContain('refuses the remark of topic "t"');
});

test("whatever a state holds, what is written passes check, and an import is always written", () => {
  const name = fc.constantFrom(
    "a",
    "b",
    "007",
    "null",
    "1e3",
    "a.b",
    "x%y",
    "TBW102",
    "DEFAULT_CONSUMER",
    "n".repeat(70),
  );
  const topicFields = fc.record({
    message_type: fc.constantFrom("NORMAL", "FIFO", "DELAY", "LITE", ""),
    remark: fc.constantFrom("", "ok", "two words", "no: #1"),
    max_send_tps: fc.constantFrom(0, 5, -1),
  });
  const policy = fc.record({
    retry_policy: fc.constantFrom("DefaultRetryPolicy", "FixedRetryPolicy", "NewRetryPolicy", ""),
    max_retry_times: fc.constantFrom(0, 16, 5000),
    dead_letter_target_topic: fc.option(name, { nil: "" }),
  });
  const instanceFields = fc.constantFrom<object>(
    {},
    { sub_series_code: "single_node" },
    { product: { msg_process_spec: "rmq.z9.new", message_retention_time: 0 } },
    { vpc: { vswitches: [] } },
    { payment_type: "Subscription", auto_renew: true, auto_renew_period: 24 },
    { internet: { internet_spec: "enable", flow_out_type: "payByBandwidth", flow_out_bandwidth: 0 } },
    { acl_info: { acl_types: ["apache_acl", "future"] } },
  );
  const actions = fc.constantFrom(["Pub"], ["Pub|Sub"], []);
  const documents = fc
    .tuple(instanceFields, fc.dictionary(name, topicFields), fc.dictionary(name, policy), name, actions)
    .map(([settings, topics, groups, username, allowed]) => {
      const blocks = (byName: object, body: (name: string, fields: any) => object) =>
        Object.fromEntries(Object.entries(byName).map(([key, fields], index) => [`r${index}`, body(key, fields)]));
      return terraform({
        instances: { mq: instance(settings) },
        topics: blocks(topics, topic),
        groups: blocks(groups, (key, fields) => group(key, undefined, { policy: fields })),
        resources: {
          [ACCOUNT]: { a: { instance_id: MQ, username, password: "hunter2" } },
          [ACL]: { a: acl({ username, actions: allowed }) },
        },
      });
    });
  const property = fc.property(documents, fc.constantFrom<Method>("moved", "import"), (document, method) => {
    const { errors, report } = adopted(document, method);
    if (method === "import") expect(errors).toEqual([]);
    if (errors.length === 0) expect(errorsOf(report)).toEqual([]);
  });
  fc.assert(property, RUNS);
});
