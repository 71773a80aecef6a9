import { shownValue } from "../../lib/rules/support/faults";
import { ACCOUNT, ACL, group, instance, manifest, MQ, ref, terraform, topic } from "../support/builders";
import { firstPlanOf, stateOf } from "../support/engine";
import { checked, findingOf, outcomes } from "../support/verdicts";

const verdict = (input: object, against?: object) =>
  outcomes(checked(input, { against }), "invalid-value")
    .map((line) => line.split(" ")[0])
    .join();
const SERVERLESS = {
  series_code: "standard",
  sub_series_code: "serverless",
  commodity_code: "ons_rmqsrvlesspost_public_cn",
  product: { msg_process_spec: "rmq.s3.nxlarge" },
  vpc: { vswitches: [{ vswitch_id: "vsw-1" }, { vswitch_id: "vsw-2" }], security_group_ids: "sg-1" },
};

describe.each([
  ["Terraform JSON", (document: object) => document],
  ["a plan", firstPlanOf],
])("in %s", (format, as) => {
  const refusedByProvider = format === "a plan" ? "" : "error";

  test.each([
    ["orders_v2-EU", ""],
    ["x".repeat(60), ""],
    ["x".repeat(61), "error"],
    ["orders.created", "error"],
    ["订单", "error"],
    ["50%off", "warning"],
    ["TBW102", "error"],
    ["TBW1020", ""],
    ["rmq_sys_orders", "error"],
    ["my_rmq_sys_orders", ""],
    ["%DLQ%orders", "error"],
    ["%RETRY%orders", "error"],
    ["rocketmq-broker-a", "error"],
    ["rocketmq-proxy-a", "error"],
    ["a_REPLY_TOPIC", "error"],
    ["a_REPLY_TOPIC_b", ""],
    ["__proto__", ""],
  ])("the topic name %s gives %j", (name, expected) =>
    expect(verdict(as(terraform({ topics: { t: topic(name) } })))).toBe(expected),
  );

  test.each([
    ["billing", ""],
    ["bill ing", "error"],
    ["DEFAULT_CONSUMER", "error"],
    ["CID_RMQ_SYS_TRANS", "error"],
    ["CID_RMQ_SYS_MINE", "warning"],
    ["MY_CID_HOUSEKEEPING", ""],
    ["TBW102", ""],
  ])("the group name %s gives %j", (name, expected) =>
    expect(verdict(as(terraform({ groups: { g: group(name) } })))).toBe(expected),
  );

  test.each([
    [{ remark: "Order_events订单" }, ""],
    [{ remark: "order events" }, refusedByProvider],
    [{ message_type: "LITE" }, refusedByProvider],
    [{ message_type: undefined }, "warning"],
    [{ instance_id: "rmq-1，rmq-2" }, "error"],
    [{ instance_id: "rmq-1" }, ""],
    [{ remark: "x".repeat(128) }, ""],
    [{ remark: "x".repeat(129) }, "warning"],
    [{ message_type: "normal" }, "error"],
    [{ max_send_tps: 1.5 }, "error"],
  ])("a topic with %j gives %j", (more, expected) =>
    expect(verdict(as(terraform({ topics: { t: topic("t", more) } })))).toBe(expected),
  );

  test.each([
    [0, ""],
    [1000, ""],
    [1001, "error"],
    [-1, "error"],
    [2.5, "error"],
    ["many", "error"],
  ])("%j retries give %j", (max_retry_times, expected) => {
    expect(verdict(as(terraform({ groups: { g: group("g", undefined, { policy: { max_retry_times } }) } })))).toBe(
      expected,
    );
  });

  test.each([
    [{}, ""],
    [{ instance_name: "shop-订单_1" }, ""],
    [{ instance_name: "shop prod" }, "warning"],
    [{ product: { message_retention_time: 24 } }, ""],
    [{ product: { message_retention_time: 23 } }, "warning"],
    [{ product: { message_retention_time: 720 } }, ""],
    [{ product: { message_retention_time: 721 } }, "warning"],
    [{ product: { message_retention_time: undefined } }, "warning"],
    [{ product: { msg_process_spec: "rmq.p3.4xlarge" } }, "warning"],
    [{ product: { msg_process_spec: "rmq.s2.2xlarge" } }, "warning"],
    [{ product: { send_receive_ratio: 0.05 } }, ""],
    [{ product: { send_receive_ratio: 0.5 } }, ""],
    [{ product: { send_receive_ratio: 0.6 } }, refusedByProvider],
    [{ product: { send_receive_ratio: 1.1 } }, "error"],
    [{ vpc: { vswitches: [{ vswitch_id: "vsw-1" }, { vswitch_id: "vsw-2，vsw-3" }] } }, "error"],
    [{ vpc: { vswitches: [{ vswitch_id: "vsw-1, vsw-2" }] } }, "error"],
    [{ vpc: { security_group_ids: "sg-1、sg-2" } }, "error"],
    [{ vpc: { security_group_ids: "sg-1,sg-2" } }, ""],
    [{ ip_whitelists: ["10.0.0.0/8，10.1.0.0/16"] }, "error"],
    [{ ip_whitelists: ["10.0.0.0/8", "10.1.0.0/16"] }, ""],
    [{ commodity_code: "ons_rmqpost_public_intl" }, ""],
    [{ commodity_code: "ons_rmqpost_public_eu" }, "error"],
    [{ ...SERVERLESS, commodity_code: "ons_rmqsrvlesspost_public_intl" }, ""],
    [{ ...SERVERLESS, commodity_code: "ons_rmqpost_public_intl" }, "error"],
    [{ product: { auto_scaling: "yes" } }, "error"],
    [{ acl_info: [] }, ""],
    [{ tags: ["a"] }, "error"],
    [{ ip_whitelists: "10.0.0.0/8" }, "error"],
    [{ sub_series_code: "single_node" }, "error"],
    [{ series_code: "ultimate", product: { msg_process_spec: "rmq.u2.10xlarge" } }, ""],
    [
      { series_code: "ultimate", sub_series_code: "serverless", product: { msg_process_spec: "rmq.u2.10xlarge" } },
      "error",
    ],
    [{ internet: { internet_spec: "enable", flow_out_type: "payByTraffic" } }, ""],
    [{ internet: { internet_spec: "enable" } }, "error"],
    [{ internet: { flow_out_type: "payByTraffic" } }, "error"],
    [{ internet: { flow_out_type: "payByBandwidth" } }, "error"],
    [{ internet: { internet_spec: "enable", flow_out_type: "payByBandwidth" } }, "error"],
    [{ internet: { internet_spec: "enable", flow_out_type: "payByBandwidth", flow_out_bandwidth: 1 } }, ""],
    [{ internet: { internet_spec: "enable", flow_out_type: "payByBandwidth", flow_out_bandwidth: 1000 } }, ""],
    [{ internet: { internet_spec: "enable", flow_out_type: "payByBandwidth", flow_out_bandwidth: 1001 } }, "error"],
    [{ vpc: { vpc_id: "$${alicloud_vpc.main.id}" } }, "error"],
    [SERVERLESS, ""],
    [{ ...SERVERLESS, payment_type: "Subscription" }, "error"],
    [{ ...SERVERLESS, commodity_code: undefined }, "error"],
    [{ ...SERVERLESS, vpc: { security_group_ids: "sg-1" } }, "error"],
    [{ ...SERVERLESS, vpc: { vswitches: SERVERLESS.vpc.vswitches } }, "error"],
    [{ ...SERVERLESS, product: { msg_process_spec: "rmq.s2.2xlarge" } }, "warning"],
  ])("an instance with %j gives %j", (more, expected) =>
    expect(verdict(as(terraform({ instances: { mq: instance(more) } })))).toBe(expected),
  );

  test("a serverless instance takes names of 128 characters, and one that is not here may", () => {
    const withName = (length: number, instances: object, more = {}) =>
      verdict(as(terraform({ instances, topics: { t: topic("x".repeat(length), more) } })));
    expect(withName(128, { mq: instance(SERVERLESS) })).toBe("");
    expect(withName(129, { mq: instance(SERVERLESS) })).toBe("error");
    expect(withName(60, {}, { instance_id: "rmq-1" })).toBe("");
    expect(withName(61, {}, { instance_id: "rmq-1" })).toBe("unchecked");
  });

  test.each([
    ["Topic", ["Pub", "Sub"], ""],
    ["Topic", ["Pub|Sub"], ""],
    ["Topic", ["Pub,Sub"], "error"],
    ["Group", ["Pub|Sub"], "error"],
    ["Group", ["Sub"], ""],
    ["Group", ["Pub", "Sub"], "error"],
  ])("an ACL on a %s with %j gives %j", (resource_type, actions, expected) => {
    const acl = { instance_id: MQ, username: "app", resource_type, resource_name: "a", actions, decision: "Allow" };
    expect(verdict(as(terraform({ resources: { [ACL]: { a: acl } } })))).toBe(expected);
  });

  test.each([
    ["app", ref("var.password"), ""],
    ["ab", ref("var.password"), "error"],
    ["a".repeat(64), ref("var.password"), ""],
    ["a".repeat(65), ref("var.password"), "error"],
    ["app", "hunter2", "warning"],
  ])("the account %s with the password %s gives %j", (username, password, expected) => {
    const document = terraform({
      resources: { [ACCOUNT]: { a: { instance_id: MQ, username, password } } },
      variable: { password: { sensitive: true } },
    });
    expect(verdict(as(document))).toBe(expected);
    expect(JSON.stringify(checked(as(document)))).not.toContain("hunter2");
  });
});

test.each([
  [{}, "warning"],
  [{ sensitive: true, default: "hunter2" }, "warning"],
])("a password from the variable %j gives %j", (variable, expected) => {
  const account = { instance_id: MQ, username: "app", password: ref("var.password") };
  expect(verdict(terraform({ resources: { [ACCOUNT]: { a: account } }, variable: { password: variable } }))).toBe(
    expected,
  );
});

test("a message has the value found and the values allowed", () => {
  const { message, help } = findingOf(
    checked(terraform({ topics: { t: topic("t", { message_type: "FIFI" }) } })),
    "invalid-value",
  );
  expect(message).toBe('topic "t": message_type is "FIFI", but must be "NORMAL", "FIFO", "DELAY" or "TRANSACTION"');
  expect(help).toContain('did you mean "FIFO"?');
});

test("a missing argument or block, and a repeated one, is refused once", () => {
  expect(verdict(terraform({ topics: { t: topic("t", { instance_id: undefined }) } }))).toBe("error");
  expect(verdict(terraform({ groups: { g: group("g", undefined, { consume_retry_policy: [] }) } }))).toBe("error");
  expect(verdict(terraform({ groups: { g: group("g", undefined, { consume_retry_policy: [{}, {}] }) } }))).toBe(
    "error",
  );
});

test("a mistyped argument is an error, and one that a later provider may have is a warning", () => {
  const withPolicy = (policy: object) => checked(terraform({ groups: { g: group("g", undefined, { policy }) } }));
  expect(findingOf(withPolicy({ max_retry_time: 3 }), "invalid-value")).toMatchObject({
    severity: "error",
    help: expect.stringContaining('"max_retry_times"'),
  });
  expect(findingOf(withPolicy({ fixed_interval: 3 }), "invalid-value").severity).toBe("warning");
});

test("an unknown value is listed as not checked", () => {
  expect(verdict(terraform({ topics: { t: topic(ref("var.name")) } }))).toBe("unchecked");
  expect(verdict(terraform({ topics: { t: topic("t", { message_type: ref("var.type") }) } }))).toBe("unchecked");
  expect(verdict(terraform({ topics: { t: topic("t", { max_send_tps: ref("var.tps") }) } }))).toBe("");
});

describe("what is only read back is never judged", () => {
  const old = terraform({ instances: { mq: instance({ sub_series_code: "single_node" }) }, topics: { t: topic("t") } });
  const state = stateOf(old);

  test("in a state", () => expect(verdict(state)).toBe(""));

  test("against a state, where a single node is not being created", () => expect(verdict(old, state)).toBe(""));

  test("in a plan that keeps it, though a changed value is", () => {
    const plan = firstPlanOf(old);
    plan.resource_changes.forEach(({ change }: any, index: number) => {
      const values = { ...state.resources[index]?.instances[0].attributes, commodity_code: "ons_rmqpost_public_intl" };
      Object.assign(change, { actions: ["no-op"], before: values, after: values, after_unknown: {} });
    });
    expect(verdict(plan)).toBe("");
    plan.resource_changes[1].change.after = { ...plan.resource_changes[1].change.before, topic_name: "a b" };
    expect(verdict(plan)).toBe("error");
  });
});

test.each([
  ["grpc-node", 999, "error"],
  ["grpc-node", 1000, ""],
  ["grpc-java", 999, ""],
])("a %s producer with a timeout of %i ms gives %j", (client, timeoutMs, expected) => {
  expect(verdict(manifest({ topics: { t: {} }, producers: { p: { topics: ["t"], client, timeoutMs } } }))).toBe(
    expected,
  );
});

test("a kept value warns in a plan only if it is written, and is not judged where ignore_changes keeps it", () => {
  const odd = (product: object, more = {}) => terraform({ instances: { mq: instance({ product, ...more }) } });
  const deployed = stateOf(odd({ message_retention_time: 800 }));
  const planFor = (document: object) => {
    const plan = firstPlanOf(document);
    const values = deployed.resources[0]?.instances[0].attributes;
    plan.resource_changes[0].change = { actions: ["no-op"], before: values, after: values };
    return plan;
  };
  expect(verdict(planFor(odd({ message_retention_time: 800 })))).toBe("warning");
  expect(verdict(planFor(odd({ message_retention_time: undefined })))).toBe("");
  expect(verdict(odd({}, { lifecycle: { ignore_changes: ["product_info"] } }), deployed)).toBe("");
});

test("in a plan an empty remark is an omitted one, and in a configuration it is refused", () => {
  const document = terraform({ topics: { t: topic("t", { remark: "" }) } });
  expect([verdict(firstPlanOf(document)), verdict(document)]).toEqual(["", "error"]);
});

test("a value that stays as deployed is still refused in a configuration, but not in a plan that the provider passed", () => {
  const document = terraform({ topics: { t: topic("a.b", { max_send_tps: 1.5 }) } });
  const state = stateOf(document);
  const plan = firstPlanOf(document);
  const values = state.resources[1]?.instances[0].attributes;
  plan.resource_changes[1].change = { actions: ["no-op"], before: values, after: values };
  expect([verdict(document, state), verdict(plan)]).toEqual(["error,error", ""]);
});

test("a fault in one argument does not hide a fault in its neighbour", () => {
  const product = { auto_scaling: "yes", message_retention_time: 1 };
  expect(verdict(terraform({ instances: { mq: instance({ product }) } }))).toBe("error,warning");
});

test("an unknown specification is not said to be missing from the catalogue, or not to be serverless", () => {
  const product = { msg_process_spec: ref("var.spec") };
  expect(verdict(terraform({ instances: { mq: instance({ ...SERVERLESS, product }) } }))).toBe("");
});

test("a long user name is no matter of the instance's kind", () => {
  const account = { instance_id: "rmq-1", username: "a".repeat(64), password: ref("var.p") };
  expect(verdict(terraform({ instances: {}, resources: { [ACCOUNT]: { a: account } } }))).toBe("");
});

test.each([
  [null, "not set"],
  [1.5, "1.5"],
  [["a", 1, 2, 3, 4], '["a", 1, 2, 3, 4]'],
  [[1, 2, 3, 4, 5, 6], "a list of 6 items"],
])("a message shows %j as %s", (value, shown) => expect(shownValue({ value }, ["value"], new Set())).toBe(shown));

test("what only the provider refuses can be waived, and what the service refuses cannot", () => {
  const config = { waivers: [{ rule: "invalid-value", resource: "t", reason: "our provider takes it" }] };
  const waived = (message_type: string) =>
    outcomes(checked(terraform({ topics: { t: topic("t", { message_type }) } }), { config }), "invalid-value");
  expect([waived("LITE"), waived("HEAVY")]).toEqual([[], ["error topic.t"]]);
});

describe("the serverless billing code that is suggested", () => {
  const findingFor = (commodity_code: string | undefined, otherCode?: string) => {
    const instances = {
      mq: instance({ ...SERVERLESS, commodity_code }),
      other: instance({ commodity_code: otherCode }),
    };
    return findingOf(checked(terraform({ instances })), "invalid-value");
  };

  test("is both when nothing shows the kind of account", () =>
    expect(findingFor(undefined).help).toMatch(/public_cn.*public_intl/));

  test("is the international one when another instance has such a code", () => {
    expect(findingFor(undefined, "ons_rmqpost_public_intl").help).not.toContain("_cn");
    expect(findingFor(SERVERLESS.commodity_code, "ons_rmqpost_public_intl")).toMatchObject({
      severity: "warning",
      help: expect.stringContaining("ons_rmqsrvlesspost_public_intl"),
    });
  });
});

test("a manifest takes the international codes, and refuses two ids with a Chinese comma between them", () => {
  expect(verdict(manifest({ commodityCode: "ons_rmqpost_public_intl" }))).toBe("");
  expect(verdict(manifest({ vswitchIds: ["vsw-1，vsw-2"] }))).toBe("error");
});
