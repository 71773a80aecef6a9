import type { Fields } from "../service/records";
import type { Service } from "../service/service";

export interface GroupContents {
  deadLetterTopic?: string;
  maxRetryTimes?: number;
  /** The topics that it subscribes to, each with the number of messages that it has not read. */
  unread?: Record<string, number>;
  oldestUnreadSeconds?: number;
  remark?: string;
}

export interface Contents {
  /** Names of NORMAL topics, or the fields of each topic by its name. */
  topics?: string[] | Record<string, Fields>;
  groups?: Record<string, GroupContents>;
}

const INSTANCE = {
  instance_name: "shop",
  region_id: "cn-hangzhou",
  payment_type: "PayAsYouGo",
  service_code: "rmq",
  series_code: "professional",
  sub_series_code: "cluster_ha",
  product_info: [{ msg_process_spec: "rmq.p2.4xlarge", message_retention_time: 72, send_receive_ratio: 0.5 }],
  network_info: [
    {
      vpc_info: [{ vpc_id: "vpc-1", vswitches: [{ vswitch_id: "vsw-1" }] }],
      internet_info: [{ internet_spec: "disable", flow_out_type: "uninvolved" }],
    },
  ],
};

/** Makes topics and groups as a person would in the console, and the instance too if it is not there. */
export function fill(service: Service, { topics = [], groups = {} }: Contents, instanceId = "rmq-1") {
  if (!service.table("Instance").has(instanceId)) service.create("Instance", structuredClone(INSTANCE), instanceId);
  const fieldsByName = Array.isArray(topics) ? topics.map((name) => [name, {}] as const) : Object.entries(topics);
  for (const [name, fields] of fieldsByName) {
    service.create("Topic", { instance_id: instanceId, topic_name: name, message_type: "NORMAL", ...fields });
  }
  for (const [group, contents] of Object.entries(groups)) {
    const { deadLetterTopic = "", maxRetryTimes = 16, unread = {}, oldestUnreadSeconds, remark = "" } = contents;
    service.create("ConsumerGroup", {
      instance_id: instanceId,
      consumer_group_id: group,
      delivery_order_type: "Concurrently",
      remark,
      consume_retry_policy: [
        {
          retry_policy: "DefaultRetryPolicy",
          max_retry_times: maxRetryTimes,
          dead_letter_target_topic: deadLetterTopic,
        },
      ],
    });
    for (const [topic, count] of Object.entries(unread)) {
      service.subscribe({ instanceId, group, topic, unread: count, oldestUnreadSeconds });
    }
  }
}
