export type { Finding, Report } from "../model/finding";
export type { Capacity, Client, MessageType } from "../model/traits";
export type { AclSettings, AlarmSettings, Text, Variable } from "../render/props";
export { RocketMqAccount, type AccountOptions, type RocketMqAccountProps } from "./account";
export { RocketMqConsumerGroup, type ConsumerGroupOptions, type RocketMqConsumerGroupProps } from "./consumer-group";
export { DeadLetterPolicy, type DeadLetterType } from "./dead-letter-policy";
export { RocketMqError } from "./errors";
export { approveDeletion, approveReplacement, approveShorterRetention, type ApprovalOptions } from "./approvals";
export { RocketMqAcl, RocketMqAlarm } from "./derived-resources";
export { waive, type WaiverOptions } from "./waivers";
export { guard } from "./guard";
export { RocketMqInstance, type ExistingInstanceOptions, type RocketMqInstanceProps } from "./instance";
export type { InstanceScope } from "./instance-scope";
export { RocketMqManifest, type RocketMqManifestProps } from "./manifest";
export type { IConsumerGroup, IRocketMqInstance, ITopic } from "./interfaces";
export { RocketMqProducer, type ProducerOptions, type RocketMqProducerProps } from "./producer";
export { AlicloudProvider, type AlicloudProviderProps } from "./provider";
export type { RocketMqResource } from "./cdktf/rendered-resource";
export { checkStack, rocketMqMatchers, type CheckStackOptions, type RocketMqMatchers } from "./testing";
export {
  RocketMqTopic,
  type DeadLetterQueue,
  type DeadLetterQueueOptions,
  type RocketMqTopicProps,
  type TopicOptions,
} from "./topic";
