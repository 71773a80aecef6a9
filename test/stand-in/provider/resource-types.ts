import type { Fields, Kind } from "../service/records";
import { SCHEMA, type Block } from "./schema";

/** What the provider does that its schema does not say. A path names nested blocks with dots, and has no indexes. */
interface Behaviour {
  kind: Kind;
  /** A change to one of these paths replaces the resource. */
  replacing: string[];
  /** Blocks that keep their value when the configuration leaves them out. */
  computedBlocks?: string[];
  defaults?: Fields;
  /** Arguments that an update leaves out when they are 0, so that they cannot be reset. */
  neverReset?: string[];
  /** What the service fills in when it creates the resource. */
  serviceValues?: Fields;
}

export interface ResourceType extends Behaviour {
  block: Block;
}

const RUNNING = { status: "RUNNING", region_id: "cn-hangzhou", create_time: "2025-01-01 00:00:00" };

const ESCALATION_DEFAULTS = ["critical", "warn", "info"].flatMap((level) => [
  [`escalations_${level}.statistics`, "Average"],
  [`escalations_${level}.comparison_operator`, ">"],
  [`escalations_${level}.times`, 3],
]);

const BEHAVIOURS: Record<string, Behaviour> = {
  alicloud_rocketmq_instance: {
    kind: "Instance",
    replacing: [
      "commodity_code",
      "payment_type",
      "series_code",
      "sub_series_code",
      "service_code",
      "product_info.msg_process_spec",
      "product_info.storage_encryption",
      "product_info.storage_secret_key",
      "network_info.internet_info.internet_spec",
      "network_info.internet_info.flow_out_type",
      "network_info.internet_info.flow_out_bandwidth",
      "network_info.vpc_info.vpc_id",
      "network_info.vpc_info.security_group_ids",
      "network_info.vpc_info.vswitch_id",
      "network_info.vpc_info.vswitches",
    ],
    computedBlocks: ["acl_info", "software", "network_info.vpc_info.vswitches"],
    serviceValues: { ...RUNNING, auto_renew_period_unit: "Month" },
  },
  alicloud_rocketmq_topic: {
    kind: "Topic",
    replacing: ["instance_id", "topic_name", "message_type"],
    neverReset: ["max_send_tps"],
    serviceValues: RUNNING,
  },
  alicloud_rocketmq_consumer_group: {
    kind: "ConsumerGroup",
    replacing: ["instance_id", "consumer_group_id"],
    neverReset: ["max_receive_tps"],
    serviceValues: RUNNING,
  },
  alicloud_rocketmq_account: {
    kind: "InstanceAccount",
    replacing: ["instance_id", "username"],
    serviceValues: { account_status: "ENABLE" },
  },
  alicloud_rocketmq_acl: {
    kind: "InstanceAcl",
    replacing: ["instance_id", "username", "resource_type", "resource_name"],
  },
  alicloud_cms_alarm: {
    kind: "Alarm",
    replacing: ["project", "metric"],
    defaults: {
      period: 300,
      silence_time: 86400,
      effective_interval: "00:00-23:59",
      enabled: true,
      ...Object.fromEntries(ESCALATION_DEFAULTS),
    },
    serviceValues: { status: "OK" },
  },
  alicloud_cms_alarm_contact_group: { kind: "ContactGroup", replacing: ["alarm_contact_group_name"] },
};

export function resourceType(name: string): ResourceType {
  const behaviour = BEHAVIOURS[name];
  const schema = SCHEMA.resource_schemas[name];
  if (!behaviour || !schema) throw new Error(`The stand-in has no resource type ${name}`);
  return { ...behaviour, block: schema.block };
}

/** Those of the provider's own checks of arguments that a test may run into. */
export function argumentErrors({ kind }: ResourceType, config: Fields): string[] {
  if (kind === "Topic" && typeof config.remark === "string" && !/^[\u4e00-\u9fa5\w]*$/.test(config.remark)) {
    return ["invalid value for remark: only Chinese characters, letters, digits and _ are allowed"];
  }
  const retries = (config.consume_retry_policy as Fields[] | undefined)?.[0]?.max_retry_times;
  if (typeof retries === "number" && (retries < 0 || retries > 1000)) {
    return ["expected max_retry_times to be in the range (0 - 1000)"];
  }
  return [];
}
