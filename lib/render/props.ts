// The words that constructs and manifests share. The published schemas and the precompiled validators are generated
// from these types, with the comments as their descriptions.
import type { Capacity, GroupTraits, MessageType, TopicTraits } from "../model/traits";

/** A Terraform input variable, which is declared for you. */
export interface Variable {
  /**
   * The variable's name.
   * @pattern ^[A-Za-z_][\w-]*$
   */
  readonly variable: string;
}

/** Plain text, or a Terraform input variable. */
export type Text = string | Variable;

/** How long Terraform waits, such as `40m`. */
export interface Timeouts {
  /**
   * The wait for its creation.
   * @pattern ^(\d+[hms])+$
   */
  readonly create?: string;
  /**
   * The wait for an update.
   * @pattern ^(\d+[hms])+$
   */
  readonly update?: string;
  /**
   * The wait for its deletion.
   * @pattern ^(\d+[hms])+$
   */
  readonly delete?: string;
}

export interface ResourceSettings {
  /** The Terraform address at which this state holds it now. It writes a `moved` block. */
  readonly movedFrom?: string;
  /** How long Terraform waits for it. */
  readonly timeouts?: Timeouts;
}

export interface MemberSettings extends ResourceSettings {
  /** Adopt the one of this name that the instance already has. It writes an `import` block. */
  readonly import?: boolean;
}

/**
 * The value at which an alarm fires, or `false` for no such alarm.
 * @minimum 0
 */
export type Threshold = number | false;

export interface GroupThresholds {
  /** Messages that the group dead-letters in a minute. */
  readonly deadLetterArrivals?: Threshold;
  /** Unread messages in a dead-letter topic that the group reads. */
  readonly deadLetterBacklog?: Threshold;
  /** Messages that the group has yet to consume. */
  readonly consumerLag?: Threshold;
}

/** CloudMonitor alarms for the instance and for each of its groups. */
export interface AlarmSettings extends GroupThresholds {
  /** The name of the CloudMonitor contact group to notify. It must exist. */
  readonly contactGroup: Text;
  /** Throttled sends in a minute. */
  readonly throttledSends?: Threshold;
  /** Throttled receives in a minute. */
  readonly throttledReceives?: Threshold;
  /** The percentage of the instance's TPS in use. */
  readonly tpsUtilization?: Threshold;
  /**
   * Seconds between repeated notifications.
   * @asType integer
   * @minimum 300
   * @maximum 86400
   */
  readonly silenceTime?: number;
  /** A URL that is called when an alarm fires. */
  readonly webhook?: Text;
  /** Also give the current names to alarms that are already deployed. Each is updated in place. */
  readonly updateNames?: boolean;
}

/** What an instance may have whether it is created here or only referred to. */
export interface InstanceExtras {
  /** With `false`, Terraform may destroy the instance and its topics with no approval. For throw-away environments. */
  readonly deletionProtection?: boolean;
  /** CloudMonitor alarms for the instance and for each of its groups. */
  readonly alarms?: AlarmSettings;
  /** Your own figures for the instance, in place of the unofficial catalogue's. */
  readonly capacity?: Capacity;
  /** Write a Terraform output with the endpoint and each producer's and group's settings. */
  readonly outputs?: boolean;
  /** The alias of the alicloud provider that manages it and all that is on it. */
  readonly providerAlias?: string;
}

/** Access from the Internet. Changing it replaces the instance. */
export interface InternetSettings {
  /** How outbound traffic is billed. */
  readonly flowOutType: "payByTraffic" | "payByBandwidth";
  /**
   * Mbit/s, for `payByBandwidth`.
   * @asType integer
   * @minimum 1
   * @maximum 1000
   */
  readonly flowOutBandwidth?: number;
  /** The provider's deprecated form of `ipWhitelists`. */
  readonly ipWhitelist?: readonly Text[];
}

export interface InstanceSettings extends InstanceExtras, ResourceSettings {
  /** The specification, such as `rmq.p2.4xlarge`, or `rmq.s3.nxlarge` for serverless. Changing it replaces the instance. */
  readonly spec: Text;
  /** The VPC that it is reached from. Changing it replaces the instance. */
  readonly vpcId: Text;
  /** Its vSwitches; serverless needs two. Changing or reordering them replaces the instance. */
  readonly vswitchIds: readonly Text[];
  /** The provider's deprecated single vSwitch, for an instance made with it. Leave `vswitchIds` empty. */
  readonly vswitchId?: Text;
  /** Its security group; serverless needs one. Changing it replaces the instance. */
  readonly securityGroupId?: Text;
  /** Its name in the console. Without one, the service shows its id. */
  readonly instanceName?: Text;
  /** A description. */
  readonly remark?: Text;
  /** The resource group that it belongs to. */
  readonly resourceGroupId?: Text;
  /** Its tags. */
  readonly tags?: Readonly<Record<string, Text>>;
  /** Follows from `spec`. State it when that is a token, a variable or of a new family. */
  readonly seriesCode?: "standard" | "professional" | "ultimate";
  /** Follows from `spec`. `single_node` can be adopted but no longer created. */
  readonly subSeriesCode?: "cluster_ha" | "serverless" | "single_node";
  /** Changing it replaces the instance. Destroying a subscription only removes it from the state. */
  readonly paymentType?: "PayAsYouGo" | "Subscription";
  /**
   * The billing code. A new serverless instance gets `ons_rmqsrvlesspost_public_cn`; with an international account,
   * set `ons_rmqsrvlesspost_public_intl`.
   */
  readonly commodityCode?:
    | "ons_rmqsub_public_cn"
    | "ons_rmqpost_public_cn"
    | "ons_rmqsrvlesspost_public_cn"
    | "ons_rmqsub_public_intl"
    | "ons_rmqpost_public_intl"
    | "ons_rmqsrvlesspost_public_intl";
  /**
   * The length of a subscription.
   * @asType integer
   * @minimum 1
   */
  readonly period?: number;
  /** The unit of `period`. */
  readonly periodUnit?: "Month" | "Year";
  /** Renew a subscription automatically. */
  readonly autoRenew?: boolean;
  /** The length of each renewal. */
  readonly autoRenewPeriod?: 1 | 2 | 3 | 6 | 12;
  /** The unit of `autoRenewPeriod`. */
  readonly autoRenewPeriodUnit?: "Month" | "Year";
  /**
   * Hours for which messages are kept, dead letters too.
   * @asType integer
   * @minimum 0
   */
  readonly messageRetentionTime?: number;
  /**
   * The share of TPS that is for sending. The service's own default is half.
   * @minimum 0.05
   * @maximum 0.5
   */
  readonly sendReceiveRatio?: number;
  /** Allow elastic TPS above the specification, billed by the hour. */
  readonly autoScaling?: boolean;
  /** Record message traces. */
  readonly traceOn?: boolean;
  /** Encrypt stored messages. Changing it replaces the instance. */
  readonly storageEncryption?: boolean;
  /** The KMS key for `storageEncryption`. Changing it replaces the instance. */
  readonly storageSecretKey?: Text;
  /** Access from the Internet, which is off without this. Changing it replaces the instance. */
  readonly internet?: InternetSettings;
  /** Addresses that may connect. The service starts with `0.0.0.0/0`, and creation only adds to that. */
  readonly ipWhitelists?: readonly Text[];
  /** The kinds of authentication. Accounts and grants need `apache_acl`. */
  readonly aclTypes?: readonly ("default" | "apache_acl" | "aliyun_ram")[];
  /** Let clients in the VPC connect without credentials. */
  readonly defaultVpcAuthFree?: boolean;
  /** The maintenance window, such as `02:00-06:00`. The provider never reads it back, so every plan shows it. */
  readonly maintainTime?: string;
  /** Adopt the instance of this id. It writes an `import` block. */
  readonly importId?: Text;
}

/** An instance that is managed somewhere else. */
export interface ExistingInstanceSettings extends InstanceExtras {
  /** Its id, such as `rmq-cn-abc123`. */
  readonly instanceId: Text;
  /** Its endpoint, for `outputs`. */
  readonly endpoint?: Text;
}

export interface TopicSettings<Type = MessageType> extends TopicTraits, MemberSettings {
  /** What it carries. An imported topic must state it. Changing it replaces the topic. Only NORMAL and FIFO topics can take dead letters. */
  readonly messageType?: Type;
  /**
   * A cap on sends a second. The provider cannot remove one that is set.
   * @asType integer
   * @minimum 1
   */
  readonly maxSendTps?: number;
  /** A description, in letters, digits, `_` and Chinese characters: the provider refuses spaces. */
  readonly remark?: Text;
}

export interface GroupSettings<Topic = string, Account = string> extends GroupTraits<Topic, Account>, MemberSettings {
  /**
   * Retries before a message is dead-lettered.
   * @asType integer
   * @minimum 0
   * @maximum 1000
   */
  readonly maxRetryTimes?: number;
  /** `Orderly` when one of `topics` is FIFO, otherwise `Concurrently`. The service cannot change it later. */
  readonly deliveryOrderType?: "Concurrently" | "Orderly";
  /** Follows from the delivery order. */
  readonly retryPolicy?: "DefaultRetryPolicy" | "FixedRetryPolicy" | "BackoffRetryPolicy";
  /**
   * A cap on receives a second. The provider cannot remove one that is set.
   * @asType integer
   * @minimum 1
   */
  readonly maxReceiveTps?: number;
  /** A description. */
  readonly remark?: Text;
  /** Thresholds for this group, in place of the instance's. */
  readonly alarms?: GroupThresholds;
}

/** The topic of a dead-letter queue. */
export interface DeadLetterTopicSettings<Type = "NORMAL" | "FIFO"> extends TopicSettings<Type> {
  /** Its name. Without one, `DLQ-` and the name of the source topic. */
  readonly name?: string;
}

/** One ACL entry in the provider's terms, for what the publish and consume grants cannot say. */
export interface AclSettings extends Omit<MemberSettings, "timeouts"> {
  /** What `resourceName` names. */
  readonly resourceType: "Topic" | "Group";
  /** The name of the topic or group. */
  readonly resourceName: string;
  /**
   * A group takes only `Sub`.
   * @minItems 1
   */
  readonly actions: readonly ("Pub" | "Sub")[];
  /** Whether the actions are allowed or denied. */
  readonly decision: "Allow" | "Deny";
  /** The addresses that the entry holds for. */
  readonly ipWhitelists?: readonly Text[];
}

export interface AccountSettings<Password = Variable> extends MemberSettings {
  /** A sensitive variable. A literal is refused. Terraform still keeps the value in its state. */
  readonly password: Password;
  /** Whether the account may connect. */
  readonly accountStatus?: "ENABLE" | "DISABLE";
  /** ACL entries beside the publish and consume grants. */
  readonly acls?: readonly AclSettings[];
}

/** Each set of props that constructs hold against the schema. */
export type PropsKind =
  | "instance"
  | "existingInstance"
  | "topic"
  | "existingTopic"
  | "group"
  | "producer"
  | "account"
  | "waiver"
  | "approval";
