import {
  Aspects,
  Fn,
  TerraformOutput,
  TerraformProvider,
  TerraformResource,
  TerraformStack,
  TerraformVariable,
  Testing,
} from "cdktf";
import { Construct } from "constructs";
import {
  checkStack,
  DeadLetterPolicy,
  RocketMqConsumerGroup,
  RocketMqInstance,
  RocketMqTopic,
} from "../../lib/constructs";
import { leavesOf, SCHEMAS } from "../../lib/service/provider";
import { ACL, ALARM, GROUP, INSTANCE, manifest, MQ, SETTINGS, TOPIC } from "../support/builders";
import { folderWith } from "../support/files";
import { providerMisfits } from "../support/provider-fit";
import { rendered } from "../support/render";
import { errorsOf } from "../support/verdicts";
import { setUp, synth } from "./setup";

const discard = DeadLetterPolicy.discard("logged");

test("the defaults are safe, and always written", () => {
  const { stack, mq } = setUp();
  const [orders, dead] = [mq.addTopic("orders", { messageType: "FIFO" }), mq.addTopic("DLQ-orders")];
  mq.addConsumerGroup("billing", { topics: [orders], deadLetter: DeadLetterPolicy.toTopic(dead) });
  mq.addConsumerGroup("triage", { topics: [dead], maxRetryTimes: 0, deadLetter: discard });
  const document = synth(stack);
  expect(providerMisfits(document)).toEqual([]);
  expect(document.terraform.required_providers).toEqual({
    alicloud: { source: "aliyun/alicloud", version: ">= 1.247.0, < 3.0.0" },
  });
  expect(document.resource[INSTANCE].mq).toEqual({
    lifecycle: { prevent_destroy: true },
    service_code: "rmq",
    series_code: "professional",
    sub_series_code: "cluster_ha",
    payment_type: "PayAsYouGo",
    product_info: { msg_process_spec: "rmq.p2.4xlarge", message_retention_time: 72 },
    network_info: {
      vpc_info: { vpc_id: "vpc-1", vswitches: [{ vswitch_id: "vsw-1" }] },
      internet_info: { internet_spec: "disable", flow_out_type: "uninvolved" },
    },
  });
  expect(document.resource[TOPIC]["mq__DLQ-orders"]).toEqual({
    instance_id: MQ,
    lifecycle: { prevent_destroy: true },
    topic_name: "DLQ-orders",
    message_type: "NORMAL",
  });
  expect(document.resource[GROUP]).toEqual({
    mq__billing: {
      instance_id: MQ,
      consumer_group_id: "billing",
      delivery_order_type: "Orderly",
      consume_retry_policy: {
        retry_policy: "FixedRetryPolicy",
        max_retry_times: 16,
        dead_letter_target_topic: `\${${TOPIC}.mq__DLQ-orders.topic_name}`,
      },
    },
    mq__triage: {
      instance_id: MQ,
      consumer_group_id: "triage",
      delivery_order_type: "Concurrently",
      consume_retry_policy: { retry_policy: "DefaultRetryPolicy", max_retry_times: 0 },
    },
  });
});

test("every argument of the provider is reachable", () => {
  const timeouts = { create: "1m", update: "1m", delete: "1m" };
  const { stack, mq } = setUp({
    ...{
      instanceName: "shop",
      remark: "r",
      resourceGroupId: "rg",
      tags: { a: "b" },
      securityGroupId: "sg",
      vswitchId: "vsw",
      timeouts,
      maintainTime: "02:00-06:00",
    },
    ...{
      paymentType: "Subscription",
      commodityCode: "ons_rmqsub_public_cn",
      period: 1,
      periodUnit: "Year",
      autoRenew: true,
      autoRenewPeriod: 3,
      autoRenewPeriodUnit: "Month",
    },
    ...{
      sendReceiveRatio: 0.3,
      autoScaling: true,
      traceOn: true,
      storageEncryption: true,
      storageSecretKey: "key",
      aclTypes: ["apache_acl"],
      defaultVpcAuthFree: false,
    },
    ...{
      ipWhitelists: ["10.0.0.0/8"],
      internet: { flowOutType: "payByBandwidth", flowOutBandwidth: 5, ipWhitelist: ["10.0.0.0/8"] },
    },
  });
  const topic = mq.addTopic("t", { maxSendTps: 1, remark: "r", timeouts });
  mq.addConsumerGroup("g", { maxReceiveTps: 1, remark: "r", timeouts, deadLetter: DeadLetterPolicy.toTopic(topic) });
  const document = synth(stack);
  const unset = ([INSTANCE, TOPIC, GROUP] as const).flatMap((type) =>
    leavesOf(SCHEMAS[type]).filter(
      ({ path }) =>
        path.reduce((body: any, name) => body?.[name], Object.values(document.resource[type])[0]) === undefined,
    ),
  );
  expect([unset, providerMisfits(document)]).toEqual([[], []]);
});

test("a serverless instance follows from its specification", () => {
  const { stack } = setUp({ spec: "rmq.s3.nxlarge", vswitchIds: ["a", "b"], securityGroupId: "sg" });
  expect(synth(stack).resource[INSTANCE].mq).toMatchObject({
    series_code: "standard",
    sub_series_code: "serverless",
    commodity_code: "ons_rmqsrvlesspost_public_cn",
  });
});

test.each([
  [{ spec: "rmq.s3.nxlarge" }, /two vSwitches[^]*security group/],
  [{ seriesCode: "standard" }, /professional series/],
  [{ subSeriesCode: "single_node" }, /9 November 2024/],
  [{ period: 1 }, /Subscription/],
  [{ sendReceiveRatio: 0.9 }, /^\[shop\/mq\] sendReceiveRatio is 0.9, but must be a number from 0.05 to 0.5/],
  [{ internet: { flowOutType: "payByBandwidth" } }, /1 to 1000 Mbit/],
  [{ vpcId: "${alicloud_vpc.main.id}" }, /text and not an expression/],
  [{ retention: 1, messageRetentionTimes: 1 }, /did you mean "messageRetentionTime"/],
])("an instance with %j fails at once", (props, message) => expect(() => setUp(props)).toThrow(message));

test("other impossible arguments fail at once, with the construct's path", () => {
  const { stack, mq } = setUp();
  const stranger = new RocketMqInstance(stack, "other", SETTINGS).addTopic("t");
  expect(() => mq.addConsumerGroup("g", { maxRetryTimes: 1001, deadLetter: discard })).toThrow(
    "[shop/mq/group-g] maxRetryTimes is 1001",
  );
  expect(() => mq.addConsumerGroup("g", {} as never)).toThrow("deadLetter must be");
  expect(() => mq.addConsumerGroup("g", { topics: ["t" as never], deadLetter: discard })).toThrow("existingTopic");
  expect(() => mq.addConsumerGroup("g", { topics: [stranger], deadLetter: discard })).toThrow("on another instance");
  expect(() => mq.addTopic(mq.instanceId)).toThrow("needs a key");
  expect(() => DeadLetterPolicy.discard(" ")).toThrow("needs the reason");
  expect(() => mq.addAccount("app", { password: "hunter2" })).toThrow(/^(?!.*hunter2).*sensitive variable/s);
  expect(() => new RocketMqInstance(stack, "third", { ...SETTINGS, key: "mq" })).toThrow(
    'two instances have the key "mq"',
  );
});

test("any string or number may be a token", () => {
  const stack = new TerraformStack(Testing.app({ outdir: folderWith() }), "shop");
  const [text, number, list] = ["text", "number", "list"].map((id) => new TerraformVariable(stack, id, {})) as [
    TerraformVariable,
    TerraformVariable,
    TerraformVariable,
  ];
  const mq = new RocketMqInstance(stack, "mq", {
    spec: text.stringValue,
    seriesCode: "standard",
    vpcId: text.stringValue,
    vswitchIds: list.listValue,
    messageRetentionTime: number.numberValue,
    outputs: true,
  });
  const dead = mq.addTopic(`DLQ-${text.stringValue}`, { key: "dead", messageType: text.stringValue as "NORMAL" });
  mq.addConsumerGroup("g", {
    maxRetryTimes: number.numberValue,
    deliveryOrderType: text.stringValue as "Orderly",
    remark: `\${a} $${text.stringValue} %{b}`,
    deadLetter: DeadLetterPolicy.toTopic(dead),
  });
  mq.addProducer("p", { topics: [dead], client: "grpc-java", retries: number.numberValue, deadlineMs: 1 });
  const { resource, output } = synth(stack);
  expect(resource[INSTANCE].mq.network_info.vpc_info.dynamic).toEqual({
    vswitches: { for_each: "${var.list}", content: { vswitch_id: "${vswitches.value}" } },
  });
  expect(resource[TOPIC].mq__dead.topic_name).toBe("DLQ-${var.text}");
  expect(resource[GROUP].mq__g.consume_retry_policy).toMatchObject({
    max_retry_times: "${var.number}",
    retry_policy: '${var.text == "Orderly" ? "FixedRetryPolicy" : "DefaultRetryPolicy"}',
  });
  expect(output.rocketmq_mq.value.producers.p.max_attempts).toBe('${tonumber("${var.number}") + 1}');
  const report = checkStack(stack);
  expect([errorsOf(report), report.unchecked.map(({ rule }) => rule)]).toEqual([
    [],
    expect.arrayContaining(["invalid-value", "dead-letter-topic-type", "send-deadline"]),
  ]);
});

test("what constructs expose are tokens, which functions can take", () => {
  const { stack, mq } = setUp();
  const values = [
    Fn.upper(mq.instanceId),
    Fn.upper(mq.addTopic("t").topicName),
    Fn.upper(mq.existingTopic("t").topicName),
    Fn.upper(mq.endpoint),
  ];
  new TerraformOutput(stack, "out", { value: values });
  expect(synth(stack).output.out.value).toEqual([
    `\${upper(${INSTANCE}.mq.id)}`,
    `\${upper(${TOPIC}.mq__t.topic_name)}`,
    `\${upper(${TOPIC}.mq__t.topic_name)}`,
    `\${upper(one([for endpoint in ${INSTANCE}.mq.network_info[0].endpoints : endpoint.endpoint_url if endpoint.endpoint_type == "TCP_VPC"]))}`,
  ]);
});

test("addresses follow from instance and name, wherever the construct is", () => {
  const { stack, mq } = setUp();
  const scopes = [new Construct(stack, "a"), new Construct(stack, "b")] as const;
  const orders = new RocketMqTopic(scopes[0], "anything", { instance: mq, topicName: "orders" });
  new RocketMqConsumerGroup(scopes[1], "billing", { instance: mq, deadLetter: orders.addDeadLetterQueue().policy });
  for (const scope of scopes) new RocketMqInstance(scope, "mq", SETTINGS).addTopic("orders");
  const { resource } = synth(stack);
  expect([INSTANCE, TOPIC, GROUP].map((type) => Object.keys(resource[type]).sort())).toEqual([
    ["a__mq", "b__mq", "mq"],
    ["a__mq__orders", "b__mq__orders", "mq__DLQ-orders", "mq__orders"],
    ["mq__billing", "mq__DLQ-orders-reader"].sort(),
  ]);
});

test("a name that is claimed twice is reported, not merged", () => {
  const { stack, mq } = setUp();
  mq.addTopic("t");
  mq.addTopic("t", { messageType: "FIFO" });
  expect(errorsOf(checkStack(stack))).toEqual(["duplicate-resource"]);
});

test("an existing topic is a bare name, unless the app manages it", () => {
  const { stack } = setUp();
  const theirs = RocketMqInstance.fromId(stack, "theirs", "rmq-1");
  for (const name of ["elsewhere", "ours"])
    theirs.addConsumerGroup(name, {
      deadLetter: DeadLetterPolicy.toTopic(theirs.existingTopic(name, { messageType: "NORMAL" })),
    });
  theirs.addTopic("ours");
  const groups = Object.values<any>(synth(stack).resource[GROUP]);
  expect(
    groups.map(({ instance_id, consume_retry_policy }) => [instance_id, consume_retry_policy.dead_letter_target_topic]),
  ).toEqual([
    ["rmq-1", "elsewhere"],
    ["rmq-1", `\${${TOPIC}.theirs__ours.topic_name}`],
  ]);
});

test("what was made in the console can be adopted", () => {
  const { stack, mq } = setUp({ importId: "rmq-1", subSeriesCode: "single_node" });
  mq.addTopic("t", { import: true, messageType: "NORMAL" });
  mq.addConsumerGroup("g", { movedFrom: `${GROUP}.old`, deadLetter: discard });
  expect(synth(stack)).toMatchObject({
    import: [
      { to: `${INSTANCE}.mq`, id: "rmq-1" },
      { to: `${TOPIC}.mq__t`, id: "rmq-1:t" },
    ],
    moved: expect.arrayContaining([{ from: `${GROUP}.old`, to: `${GROUP}.mq__g` }]),
  });
  expect(errorsOf(checkStack(stack))).toEqual([]);
});

describe("overrides", () => {
  const withPolicy = () => {
    const made = setUp();
    const dead = made.mq.addTopic("dead");
    made.mq.addConsumerGroup("g", { deadLetter: DeadLetterPolicy.toTopic(dead) });
    return { ...made, dead };
  };

  test.each([
    ["on the resource", ({ dead }: any) => dead.resource.addOverride("message_type", "DELAY")],
    ["on the stack", ({ stack }: any) => stack.addOverride(`resource.${TOPIC}.mq__dead.message_type`, "DELAY")],
    [
      "by an aspect",
      ({ stack }: any) =>
        Aspects.of(stack).add({
          visit: (node: any) => node.terraformResourceType === TOPIC && node.addOverride("message_type", "DELAY"),
        }),
    ],
  ])("%s are rendered and checked", (_, override) => {
    const made = withPolicy();
    override(made);
    expect(synth(made.stack).resource[TOPIC].mq__dead).toEqual({
      instance_id: MQ,
      lifecycle: { prevent_destroy: true },
      topic_name: "dead",
      message_type: "DELAY",
    });
    expect(errorsOf(checkStack(made.stack))).toEqual(["dead-letter-topic-type"]);
  });

  test("of an address and of meta-arguments are followed", () => {
    const { stack, dead, mq } = withPolicy();
    dead.resource.overrideLogicalId("parked");
    mq.resource.lifecycle = { preventDestroy: true };
    const { resource } = synth(stack);
    expect([
      resource[GROUP].mq__g.consume_retry_policy.dead_letter_target_topic,
      resource[INSTANCE].mq.lifecycle,
    ]).toEqual([`\${${TOPIC}.parked.topic_name}`, { prevent_destroy: true }]);
  });
});

test("the fast path past token resolution changes nothing in the output", () => {
  class Reworking extends TerraformStack {
    override toTerraform() {
      return super.toTerraform();
    }
  }
  const [quick, plain] = [TerraformStack, Reworking].map((Stack) => {
    const stack = new Stack(Testing.app({ outdir: folderWith() }), "shop");
    const mq = new RocketMqInstance(stack, "mq", {
      ...SETTINGS,
      remark: "${a} 1e5",
      alarms: { contactGroup: "a" },
      outputs: true,
      tags: {},
    });
    mq.addConsumerGroup("g", { deadLetter: mq.addTopic("t").addDeadLetterQueue().policy }).grantConsume(
      mq.addAccount("app", { password: { variable: "p" } }),
    );
    return stack.toTerraform();
  });
  expect(quick).toStrictEqual(plain);
});

test("a reference to a stack inside the app's only child is wired across", () => {
  const app = Testing.app({ outdir: folderWith(), stubVersion: true });
  const outer = new TerraformStack(app, "outer");
  const inner = new TerraformStack(outer, "inner");
  new RocketMqInstance(inner, "mq", SETTINGS).in(outer).addTopic("t");
  app.synth();
  expect(outer.dependencies).toEqual([inner]);
  expect(JSON.stringify(outer.toTerraform())).toContain('"instance_id":"${data.terraform_remote_state.');
});

test("a user's own provider and resources work beside ours, and are checked", () => {
  class TheirProvider extends TerraformProvider {}
  class TheirResource extends TerraformResource {}
  const stack = new TerraformStack(Testing.app({ outdir: folderWith() }), "shop");
  const terraformGeneratorMetadata = { providerName: "alicloud", providerVersion: "1.289.0" };
  const mq = new RocketMqInstance(stack, "mq", { ...SETTINGS, providerAlias: "east" });
  new TheirProvider(new Construct(stack, "nested"), "alicloud", {
    terraformResourceType: "alicloud",
    terraformProviderSource: "aliyun/alicloud",
    terraformGeneratorMetadata,
  });
  const theirs = new TheirResource(stack, "theirs", { terraformResourceType: TOPIC, terraformGeneratorMetadata });
  for (const [name, value] of Object.entries({ instance_id: mq.instanceId, topic_name: "t", message_type: "NORMAL" }))
    theirs.addOverride(name, value);
  mq.addTopic("t");
  const { terraform, resource } = synth(stack);
  expect([terraform.required_providers.alicloud.version, resource[TOPIC].mq__t.provider]).toEqual([
    "1.289.0",
    "alicloud.east",
  ]);
  expect(checkStack(stack).findings).toMatchObject([{ rule: "duplicate-resource" }]);
});

test("grants are the least that a role needs, in one ACL for each name", () => {
  const { stack, mq } = setUp();
  const [orders, app] = [mq.addTopic("orders"), mq.addAccount("app", { password: { variable: "app_password" } })];
  orders.grantPublish(app);
  app
    .grantPublish(orders)
    .grantConsume(mq.addConsumerGroup("g", { topics: [orders], deadLetter: orders.addDeadLetterQueue().policy }));
  const { resource, variable } = synth(stack);
  expect(Object.entries<any>(resource[ACL]).map(([id, { actions }]) => [id, actions])).toEqual([
    ["mq__app__Group__g", ["Sub"]],
    ["mq__app__Topic__orders", ["Pub", "Sub"]],
  ]);
  expect(variable).toEqual({ app_password: { type: "string", sensitive: true } });
});

test("one prop gives the alarms, each with its own metric, dimensions and statistic", () => {
  const { stack, mq } = setUp({ alarms: { contactGroup: "on-call", tpsUtilization: 70 } });
  const orders = mq.addTopic("orders");
  mq.addConsumerGroup("g", {
    topics: [orders],
    deadLetter: orders.addDeadLetterQueue().policy,
    alarms: { consumerLag: 9 },
  });
  mq.addConsumerGroup("quiet", { topics: [orders], deadLetter: discard, alarms: { consumerLag: false } });
  const alarms = Object.entries<any>(synth(stack).resource[ALARM]);
  expect(
    alarms.every(
      ([, { project, contact_groups, period }]) =>
        project === "acs_rocketmq" && contact_groups[0] === "on-call" && period === 60,
    ),
  ).toBe(true);
  const rows = alarms.map(([id, alarm]) => {
    const { statistics, threshold, times } = alarm.escalations_critical ?? alarm.escalations_warn;
    return [
      id,
      alarm.metric,
      Object.keys(JSON.parse(alarm.metric_dimensions)[0]).join("+"),
      statistics,
      threshold,
      times,
    ].join(" ");
  });
  expect(rows.sort()).toEqual([
    "mq__DLQ-orders-reader__DLQ-orders__dead-letter-backlog ConsumerLagPerGidTopic instanceId+groupId+topic Sum 100 3",
    "mq__g__consumer-lag ConsumerLag instanceId+groupId Sum 9 3",
    "mq__g__dead-letter-arrivals SendDLQMessageCountPerGid instanceId+groupId Sum 1 1",
    "mq__throttled-receives ThrottledReceiveRequestsPerInstance instanceId Sum 1 3",
    "mq__throttled-sends ThrottledSendRequestsPerInstance instanceId Sum 1 1",
    "mq__tps-utilization InstanceTpsUtilization instanceId Value 70 3",
  ]);
});

test("outputs give applications the settings that were checked", () => {
  const { stack, mq } = setUp({ outputs: true });
  const orders = mq.addTopic("orders");
  mq.addProducer("checkout", { topics: [orders], client: "grpc-java", retries: 4 });
  mq.addConsumerGroup("billing", { topics: [orders], deadLetter: discard });
  expect(synth(stack).output.rocketmq_mq.value).toEqual({
    instance_id: MQ,
    endpoint: expect.stringContaining('"TCP_VPC"'),
    producers: { checkout: { topics: ["orders"], max_attempts: 5, retries: 4, timeout_ms: 3000 } },
    consumer_groups: {
      billing: {
        consumer_group: "billing",
        topics: ["orders"],
        delivery_order_type: "Concurrently",
        max_retry_times: 16,
      },
    },
  });
});

test("an alarm's name tells its stack and instance, and a deployed one is renamed only on request", () => {
  const alarmWith = (updateNames?: boolean) =>
    synth(setUp({ alarms: { contactGroup: "a", updateNames } }).stack).resource[ALARM]["mq__throttled-sends"];
  expect(alarmWith()).toMatchObject({
    name: `rocketmq shop mq throttled-sends (${MQ})`,
    lifecycle: { ignore_changes: ["name"] },
  });
  expect(alarmWith(true).lifecycle).toBeUndefined();
});

test.each([
  ["import", (mq: RocketMqInstance) => mq.addTopic("t", { import: true })],
  ["importFrom", (mq: RocketMqInstance) => mq.addTopic("t").importFrom("rmq-1:t")],
])("a topic that is adopted with %s gets no default type, and is a finding", (_, adopt) => {
  const { stack, mq } = setUp({ importId: "rmq-1" });
  adopt(mq);
  const { message_type, lifecycle } = synth(stack).resource[TOPIC].mq__t;
  expect([message_type, lifecycle.ignore_changes]).toEqual([undefined, ["message_type"]]);
  expect(checkStack(stack).findings).toMatchObject([
    { severity: "error", message: expect.stringContaining("an imported topic must state the type") },
  ]);
});

test("a dead-letter queue can name, type and import its topic, in a manifest too", () => {
  const queue = { topic: { name: "failed", messageType: "FIFO", import: true }, maxRetryTimes: 3 } as const;
  const { stack, mq } = setUp({ importId: "rmq-1" });
  mq.addTopic("orders").addDeadLetterQueue(queue);
  const document = synth(stack);
  expect(document.resource[TOPIC].mq__failed).toMatchObject({ topic_name: "failed", message_type: "FIFO" });
  expect(document.resource[GROUP]["mq__failed-reader"]).toMatchObject({
    delivery_order_type: "Orderly",
    consume_retry_policy: { max_retry_times: 3 },
  });
  expect(document.import).toContainEqual({ to: `${TOPIC}.mq__failed`, id: "rmq-1:failed" });
  const fromManifest = rendered(
    manifest({ importId: "rmq-1", topics: { orders: { deadLetterQueue: queue } } }, { stack: "shop" }),
  );
  expect([fromManifest.resource, fromManifest.import]).toEqual([document.resource, document.import]);
});
