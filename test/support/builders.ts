export const INSTANCE = "alicloud_rocketmq_instance";
export const TOPIC = "alicloud_rocketmq_topic";
export const GROUP = "alicloud_rocketmq_consumer_group";
export const ACCOUNT = "alicloud_rocketmq_account";
export const ACL = "alicloud_rocketmq_acl";
export const ALARM = "alicloud_cms_alarm";

export const ref = (expression: string) => `\${${expression}}`;
export const MQ = ref(`${INSTANCE}.mq.id`);
export const nameOf = (topic: string) => ref(`${TOPIC}.${topic}.topic_name`);
export const CREATE_FIRST = { lifecycle: { create_before_destroy: true } };

export function instance({ product = {}, vpc = {}, internet = {}, ...more }: any = {}) {
  return {
    payment_type: "PayAsYouGo",
    series_code: "professional",
    sub_series_code: "cluster_ha",
    service_code: "rmq",
    product_info: { msg_process_spec: "rmq.p2.4xlarge", message_retention_time: 72, ...product },
    network_info: {
      vpc_info: { vpc_id: "vpc-1", vswitches: [{ vswitch_id: "vsw-1" }], ...vpc },
      internet_info: { internet_spec: "disable", flow_out_type: "uninvolved", ...internet },
    },
    ...more,
  };
}

export const topic = (name: string, more: object = {}) => ({
  instance_id: MQ,
  topic_name: name,
  message_type: "NORMAL",
  ...more,
});

export function group(name: string, target?: string, { policy = {}, ...more }: any = {}) {
  return {
    instance_id: MQ,
    consumer_group_id: name,
    delivery_order_type: "Concurrently",
    consume_retry_policy: {
      retry_policy: "DefaultRetryPolicy",
      max_retry_times: 16,
      dead_letter_target_topic: target,
      ...policy,
    },
    ...more,
  };
}

export const acl = (more: object = {}) => ({
  instance_id: MQ,
  username: "app",
  resource_type: "Topic",
  resource_name: "t",
  actions: ["Pub"],
  decision: "Allow",
  ...more,
});

/** Terraform JSON with the instance `mq`, unless `instances` says otherwise. */
export function terraform({ instances = { mq: instance() }, topics, groups, resources, ...more }: any = {}) {
  return JSON.parse(
    JSON.stringify({ resource: { [INSTANCE]: instances, [TOPIC]: topics, [GROUP]: groups, ...resources }, ...more }),
  );
}

export const SETTINGS = { spec: "rmq.p2.4xlarge", vpcId: "vpc-1", vswitchIds: ["vsw-1"] };

/** A manifest with the instance `mq`. */
export function manifest(inside: object = {}, more: object = {}) {
  return { stack: "shop", instances: { mq: { ...SETTINGS, ...inside } }, ...more };
}

/** A group of a manifest, with its topics and its target. With no target it discards, and says why. */
export function reader(topics: string[] | undefined, target?: string, more: object = {}) {
  return { topics, deadLetter: target ? { topic: target } : { discard: "logged" }, ...more };
}

export const topicsNamed = (...names: string[]) => Object.fromEntries(names.map((name) => [name, {}]));
