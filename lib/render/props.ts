// The props that constructs and manifests share. The published schemas and the precompiled validators are generated
// from these types, with the comments as their descriptions.
import type { GroupTraits, MessageType, TopicTraits } from "../model/traits";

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

/** Each set of props that constructs validate against the schema. */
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
