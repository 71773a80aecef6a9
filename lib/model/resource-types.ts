export const INSTANCE = "alicloud_rocketmq_instance";
export const TOPIC = "alicloud_rocketmq_topic";
export const GROUP = "alicloud_rocketmq_consumer_group";
export const ACCOUNT = "alicloud_rocketmq_account";
export const ACL = "alicloud_rocketmq_acl";
export const ALARM = "alicloud_cms_alarm";
export const DATA = "terraform_data";

const RESOURCE_TYPES = [INSTANCE, TOPIC, GROUP, ACCOUNT, ACL, ALARM, DATA] as const;

/** The types of Terraform resource that are checked. */
export type ResourceType = (typeof RESOURCE_TYPES)[number];

/** The constant itself, which compares faster than an equal string from a file. */
export function resourceTypeOf(type: unknown): ResourceType | undefined {
  return RESOURCE_TYPES.find((each) => each === type);
}

export function isResourceType(type: unknown): type is ResourceType {
  return resourceTypeOf(type) !== undefined;
}

/** Whether the type is one of RocketMQ 5.x, even one that no rule checks. */
export function isRocketMqType(type: string): boolean {
  return type.startsWith("alicloud_rocketmq_");
}
