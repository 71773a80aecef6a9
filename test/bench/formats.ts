import { dump } from "js-yaml";
import type { Group, Instance } from "./topologies";

const [INSTANCE, TOPIC, GROUP] = ["instance", "topic", "consumer_group"].map((kind) => `alicloud_rocketmq_${kind}`) as [
  string,
  string,
  string,
];
const READ_BACK = {
  create_time: "2026-01-01 00:00:00",
  region_id: "cn-hangzhou",
  remark: "",
  status: "RUNNING",
  timeouts: null,
};

export interface Block {
  type: string;
  name: string;
  values: Record<string, any>;
  /** The addresses that `instance_id` and the dead-letter target refer to. */
  instance?: string;
  target?: string;
}

export function manifestOf(instances: Instance[], producers = false) {
  const group = ({ topics, target, retries }: Group) => ({
    topics,
    maxRetryTimes: retries,
    deadLetter: target ? { topic: target } : { discard: "logged" },
  });
  const entries = instances.map(({ key, topics, groups }) => [
    key,
    {
      spec: "rmq.u2.10xlarge",
      vpcId: "vpc-1",
      vswitchIds: ["vsw-1"],
      topics: Object.fromEntries(topics.map(({ name, type }) => [name, { messageType: type }])),
      consumerGroups: Object.fromEntries(groups.map((each) => [each.name, group(each)])),
      ...(producers && {
        producers: Object.fromEntries(
          topics
            .filter((_, index) => index % 10 === 0)
            .map(({ name }) => [name, { topics: [name], client: "grpc-java", peakRate: 1, deadlineMs: 20_000 }]),
        ),
      }),
    },
  ]);
  return dump({ stack: "bench", instances: Object.fromEntries(entries) }, { noRefs: true });
}

/** The resources with the values that the provider reads back. */
export function blocksOf(instances: Instance[]): Block[] {
  return instances.flatMap(({ key, topics, groups }) => {
    const [id, instance] = [`rmq-${key}`, `${INSTANCE}.${key}`];
    const network = {
      vpc_info: [{ vpc_id: "vpc-1", vswitches: [{ vswitch_id: "vsw-1" }] }],
      internet_info: [{ internet_spec: "disable", flow_out_type: "uninvolved" }],
    };
    const edition = {
      payment_type: "PayAsYouGo",
      series_code: "ultimate",
      sub_series_code: "cluster_ha",
      service_code: "rmq",
    };
    const product = { msg_process_spec: "rmq.u2.10xlarge", message_retention_time: 72 };
    const types = new Map(topics.map(({ name, type }) => [name, type]));
    const groupBlock = ({ name, topics: read, target, retries }: Group) => {
      const isOrdered = read.some((topic) => types.get(topic) === "FIFO");
      const policy = {
        dead_letter_target_topic: target ?? "",
        max_retry_times: retries,
        retry_policy: isOrdered ? "FixedRetryPolicy" : "DefaultRetryPolicy",
      };
      const values = {
        consume_retry_policy: [policy],
        consumer_group_id: name,
        delivery_order_type: isOrdered ? "Orderly" : "Concurrently",
        max_receive_tps: 0,
      };
      return {
        type: GROUP,
        name: `${key}__${name}`,
        instance,
        target: target && `${TOPIC}.${key}__${target}`,
        values: { ...values, ...READ_BACK, id: `${id}:${name}`, instance_id: id },
      };
    };
    return [
      {
        type: INSTANCE,
        name: key,
        values: { ...READ_BACK, ...edition, id, product_info: [product], network_info: [network] },
      },
      ...topics.map(({ name, type }) => ({
        type: TOPIC,
        name: `${key}__${name}`,
        instance,
        values: {
          ...READ_BACK,
          id: `${id}:${name}`,
          instance_id: id,
          max_send_tps: 0,
          message_type: type,
          topic_name: name,
        },
      })),
      ...groups.map(groupBlock),
    ];
  });
}

const dependenciesOf = ({ instance, target }: Block) => [instance, target].filter(Boolean);

export function stateOf(blocks: Block[]) {
  const resources = blocks.map((block) => ({
    mode: "managed",
    type: block.type,
    name: block.name,
    provider: 'provider["registry.terraform.io/aliyun/alicloud"]',
    instances: [
      { schema_version: 0, attributes: block.values, sensitive_attributes: [], dependencies: dependenciesOf(block) },
    ],
  }));
  return JSON.stringify(
    { version: 4, terraform_version: "1.15.5", serial: 1, lineage: "bench", outputs: {}, resources },
    null,
    2,
  );
}

function expressionsOf({ values, instance, target }: Block) {
  const constant = (value: any): any => (Array.isArray(value) ? value.map(constants) : { constant_value: value });
  const constants = (body: any) =>
    Object.fromEntries(
      Object.entries(body)
        .filter(([name, value]) => value && !(name in READ_BACK) && name !== "id")
        .map(([name, value]) => [name, constant(value)]),
    );
  const expressions = constants(values);
  if (instance) expressions.instance_id = { references: [`${instance}.id`, instance] };
  if (target)
    expressions.consume_retry_policy[0].dead_letter_target_topic = { references: [`${target}.topic_name`, target] };
  return expressions;
}

export interface PlanOptions {
  /** Everything is created, so no id is known. Otherwise one group in twenty gets another retry count. */
  isFirst?: boolean;
  /** Put everything this many modules down. */
  depth?: number;
}

/** A plan with all that `terraform show -json` writes: planned values, changes, prior state and configuration. */
export function planOf(unsorted: Block[], { isFirst = false, depth = 0 }: PlanOptions = {}) {
  // Terraform lists resources by address.
  const blocks = unsorted.toSorted((a, b) => (`${a.type}.${a.name}` < `${b.type}.${b.name}` ? -1 : 1));
  const prefix = "module.inner.".repeat(depth);
  const head = ({ type, name }: Block) => ({
    address: `${prefix}${type}.${name}`,
    mode: "managed",
    type,
    name,
    provider_name: "registry.terraform.io/aliyun/alicloud",
  });
  const changes = blocks.map((block, index) => {
    const { id, instance_id, ...rest } = block.values;
    const isUpdated = block.type === GROUP && index % 20 === 0;
    const updated = isUpdated && {
      ...block.values,
      consume_retry_policy: [{ ...block.values.consume_retry_policy[0], max_retry_times: 2 }],
    };
    const marks = block.type === GROUP ? { consume_retry_policy: [{}] } : {};
    const change = isFirst
      ? {
          actions: ["create"],
          before: null,
          after: rest,
          after_unknown: { ...marks, id: true, ...(instance_id && { instance_id: true }) },
        }
      : {
          actions: [isUpdated ? "update" : "no-op"],
          before: block.values,
          after: updated || block.values,
          after_unknown: {},
        };
    return { ...head(block), change: { ...change, before_sensitive: marks, after_sensitive: marks } };
  });
  const nested = (resources: object[]) => {
    let module: object = { resources };
    for (let level = 0; level < depth; level++) module = { child_modules: [module] };
    return { root_module: module };
  };
  let module: object = {
    resources: blocks.map((block) => ({
      ...head(block),
      address: `${block.type}.${block.name}`,
      expressions: expressionsOf(block),
      schema_version: 0,
    })),
  };
  for (let level = 0; level < depth; level++) module = { module_calls: { inner: { source: "./inner", module } } };
  const prior = blocks.map((block) => ({
    ...head(block),
    values: block.values,
    sensitive_values: {},
    depends_on: dependenciesOf(block).map((each) => prefix + each),
  }));
  return JSON.stringify({
    format_version: "1.2",
    terraform_version: "1.15.5",
    planned_values: nested(
      blocks.map((block, index) => ({ ...head(block), values: changes[index]?.change.after, sensitive_values: {} })),
    ),
    resource_changes: changes,
    prior_state: isFirst ? undefined : { format_version: "1.0", values: nested(prior) },
    configuration: { root_module: module },
  });
}
