import { ACCOUNT, ACL, ALARM, DATA, GROUP, INSTANCE, TOPIC, type ResourceType } from "../model/resource-types";
import type { ArgumentPath } from "../model/values";

export const PROVIDER = {
  name: "alicloud",
  source: "aliyun/alicloud",
  version: ">= 1.247.0, < 3.0.0",
  /** The version that this file describes. */
  knownVersion: "1.289",
} as const;

/** An account is on the China site or on the international one, and each has billing codes of its own. */
export const SERVERLESS_CODES = {
  china: "ons_rmqsrvlesspost_public_cn",
  international: "ons_rmqsrvlesspost_public_intl",
} as const;
export const ACL_ACTIONS = { Topic: ["Pub", "Sub", "Pub|Sub"], Group: ["Sub"] } as const;

const MESSAGE_TYPES = ["NORMAL", "FIFO", "DELAY", "TRANSACTION"] as const;
export const DELIVERY_ORDERS = ["Concurrently", "Orderly"] as const;
export const SERIES = ["standard", "professional", "ultimate"] as const;
export const TARGET_PATH: ArgumentPath = ["consume_retry_policy", "dead_letter_target_topic"];
export const RETRY_POLICY_PATH: ArgumentPath = ["consume_retry_policy", "retry_policy"];
export const RETRY_COUNT_PATH: ArgumentPath = ["consume_retry_policy", "max_retry_times"];

interface Traits {
  readonly required?: true;
  /** Omitting it keeps the deployed value. */
  readonly computed?: true;
  /** A change to it replaces the resource. */
  readonly replaces?: true;
}

export interface Argument extends Traits {
  readonly type: "string" | "integer" | "number" | "bool" | "strings" | "map";
  readonly oneOf?: readonly (string | number)[];
  readonly range?: readonly [number, number];
  /** Whether the service takes a value that is outside `oneOf` or `range`. */
  readonly onlyInService?: (value: unknown) => boolean;
}

export interface Block extends Traits {
  readonly type: "block";
  readonly of: Schema;
  readonly repeats?: true;
}

export type Schema = Readonly<Record<string, Argument | Block>>;

const isFraction = (value: unknown): boolean => typeof value === "number" && value >= 0 && value <= 1;

const text = { type: "string" } as const;
const integer = { type: "integer" } as const;
const flag = { type: "bool" } as const;
const requiredText = { ...text, required: true } as const;
const identifier = { ...requiredText, replaces: true } as const;
const periodUnit = { ...text, computed: true, oneOf: ["Month", "Year"] } as const;
const timeouts = { type: "block", of: { create: text, update: text, delete: text } } as const;
const escalation = {
  type: "block",
  of: { statistics: text, comparison_operator: text, threshold: text, times: integer },
} as const;

const instance = {
  instance_name: text,
  remark: text,
  service_code: { ...identifier, oneOf: ["rmq"] },
  series_code: { ...identifier, oneOf: SERIES },
  sub_series_code: { ...identifier, oneOf: ["cluster_ha", "single_node", "serverless"] },
  payment_type: { ...identifier, oneOf: ["PayAsYouGo", "Subscription"] },
  commodity_code: {
    ...text,
    computed: true,
    replaces: true,
    // The provider documents the international codes, though its check of this argument has lacked them.
    oneOf: [
      "ons_rmqsub_public_cn",
      "ons_rmqpost_public_cn",
      SERVERLESS_CODES.china,
      "ons_rmqsub_public_intl",
      "ons_rmqpost_public_intl",
      SERVERLESS_CODES.international,
    ],
  },
  period: integer,
  period_unit: periodUnit,
  auto_renew: flag,
  auto_renew_period: { ...integer, oneOf: [1, 2, 3, 6, 12] },
  auto_renew_period_unit: periodUnit,
  resource_group_id: { ...text, computed: true },
  ip_whitelists: { type: "strings", computed: true },
  tags: { type: "map" },
  acl_info: {
    type: "block",
    of: { acl_types: { type: "strings", computed: true }, default_vpc_auth_free: { ...flag, computed: true } },
  },
  product_info: {
    type: "block",
    of: {
      msg_process_spec: identifier,
      message_retention_time: integer,
      send_receive_ratio: { type: "number", computed: true, range: [0.05, 0.5], onlyInService: isFraction },
      auto_scaling: flag,
      trace_on: { ...flag, computed: true },
      storage_encryption: { ...flag, replaces: true },
      storage_secret_key: { ...text, replaces: true },
    },
  },
  network_info: {
    type: "block",
    required: true,
    of: {
      vpc_info: {
        type: "block",
        required: true,
        of: {
          vpc_id: identifier,
          security_group_ids: { ...text, replaces: true },
          vswitch_id: { ...text, computed: true, replaces: true },
          vswitches: { type: "block", repeats: true, computed: true, replaces: true, of: { vswitch_id: text } },
        },
      },
      internet_info: {
        type: "block",
        required: true,
        of: {
          internet_spec: { ...identifier, oneOf: ["enable", "disable"] },
          flow_out_type: { ...identifier, oneOf: ["payByBandwidth", "payByTraffic", "uninvolved"] },
          flow_out_bandwidth: { ...integer, replaces: true },
          ip_whitelist: { type: "strings" },
        },
      },
    },
  },
  software: { type: "block", of: { maintain_time: { ...text, computed: true } } },
  timeouts,
} as const;

const topic = {
  instance_id: identifier,
  topic_name: identifier,
  message_type: { ...text, replaces: true, oneOf: MESSAGE_TYPES, onlyInService: (type: unknown) => type === "LITE" },
  max_send_tps: integer,
  remark: text,
  timeouts,
} as const;

const group = {
  instance_id: identifier,
  consumer_group_id: identifier,
  delivery_order_type: { ...text, oneOf: DELIVERY_ORDERS },
  consume_retry_policy: {
    type: "block",
    required: true,
    of: {
      retry_policy: { ...text, oneOf: ["DefaultRetryPolicy", "FixedRetryPolicy", "BackoffRetryPolicy"] },
      max_retry_times: { ...integer, range: [0, 1000] },
      dead_letter_target_topic: text,
    },
  },
  max_receive_tps: integer,
  remark: text,
  timeouts,
} as const;

const account = {
  instance_id: identifier,
  username: identifier,
  password: requiredText,
  account_status: { ...text, computed: true, oneOf: ["ENABLE", "DISABLE"] },
  timeouts,
} as const;

const acl = {
  instance_id: identifier,
  username: identifier,
  resource_type: { ...identifier, oneOf: ["Topic", "Group"] },
  resource_name: identifier,
  actions: { type: "strings", required: true },
  decision: { ...requiredText, oneOf: ["Allow", "Deny"] },
  ip_whitelists: { type: "strings", computed: true },
  timeouts,
} as const;

/** Only the arguments that are written or read here. */
const alarm = {
  name: requiredText,
  project: identifier,
  metric: identifier,
  contact_groups: { type: "strings", required: true },
  metric_dimensions: { ...text, computed: true },
  dimensions: { type: "map", computed: true },
  period: integer,
  silence_time: integer,
  webhook: text,
  enabled: flag,
  escalations_critical: escalation,
  escalations_warn: escalation,
  composite_expression: {
    type: "block",
    of: { expression_raw: text, expression_list: { type: "block", repeats: true, of: { metric_name: text } } },
  },
} as const;

/** The provider's arguments, its checks on them, and what replaces a resource. Tests hold it against its schema. */
export const SCHEMAS = {
  [INSTANCE]: instance,
  [TOPIC]: topic,
  [GROUP]: group,
  [ACCOUNT]: account,
  [ACL]: acl,
  [ALARM]: alarm,
} as const satisfies Record<string, Schema>;

export type ProviderType = keyof typeof SCHEMAS;

export function schemaOf(type: ResourceType): Schema {
  return type === DATA ? {} : SCHEMAS[type];
}

/** The argument that holds the name of a topic, group or account. */
export const NAME_ARGUMENT = { [TOPIC]: "topic_name", [GROUP]: "consumer_group_id", [ACCOUNT]: "username" } as const;

export function nameArgumentOf(type: ResourceType): string | undefined {
  return (NAME_ARGUMENT as Partial<Record<ResourceType, string>>)[type];
}

export interface Leaf {
  readonly path: ArgumentPath;
  readonly argument: Argument | Block;
}

/** Every argument below single blocks. A repeated block counts as one argument. */
export function leavesOf(schema: Schema, parent: ArgumentPath = []): Leaf[] {
  return Object.entries(schema).flatMap(([name, argument]) => {
    const path = [...parent, name];
    return argument.type === "block" && !argument.repeats ? leavesOf(argument.of, path) : [{ path, argument }];
  });
}
