import type { Approval, ExistingTopicSettings, ProducerTraits, Waiver } from "../model/traits";
import type { ExistingInstanceSettings, InstanceSettings } from "./instance-props";
import type { AccountSettings, DeadLetterTopicSettings, GroupSettings, Text, TopicSettings } from "./props";

/** A dead-letter topic, and the group that reads it. All keys but `topic` are that group's. */
export interface ManifestDeadLetterQueue extends Omit<GroupSettings, "topics"> {
  /** The dead-letter topic. */
  readonly topic?: DeadLetterTopicSettings;
  /** The group's name. Without one, the dead-letter topic's name and `-reader`. */
  readonly readerName?: string;
}

export interface ManifestTopic extends TopicSettings {
  /** Also declare a dead-letter topic and a group that reads it. With `true`, they are `DLQ-<name>` and `DLQ-<name>-reader`. */
  readonly deadLetterQueue?: boolean | ManifestDeadLetterQueue;
}

/**
 * What becomes of a message after its last retry: give one of the two.
 * @minProperties 1
 * @maxProperties 1
 */
export interface ManifestDeadLetter {
  /**
   * The NORMAL or FIFO topic that receives it.
   * @pattern \S
   */
  readonly topic?: string;
  /**
   * Why it may be discarded.
   * @pattern \S
   */
  readonly discard?: string;
}

export interface ManifestGroup extends GroupSettings {
  /** What becomes of a message after its last retry. */
  readonly deadLetter: ManifestDeadLetter;
}

export interface ManifestAccount extends AccountSettings {
  /** The topics that it may send to. */
  readonly grantPublish?: readonly string[];
  /** The groups that it may consume as, with their topics. */
  readonly grantConsume?: readonly string[];
}

export interface Members {
  /** Topics, by name. */
  readonly topics?: Readonly<Record<string, ManifestTopic>>;
  /** Topics that are managed somewhere else, by name. */
  readonly existingTopics?: Readonly<Record<string, ExistingTopicSettings>>;
  /** Consumer groups, by name. */
  readonly consumerGroups?: Readonly<Record<string, ManifestGroup>>;
  /** The applications that send, by a name of your choice. They are checked, and create nothing. */
  readonly producers?: Readonly<Record<string, ProducerTraits>>;
  /** Accounts, by user name. */
  readonly accounts?: Readonly<Record<string, ManifestAccount>>;
}

export interface ManifestInstance extends InstanceSettings, Members {}

export interface ManifestExistingInstance extends ExistingInstanceSettings, Members {}

/** The alicloud provider. Credentials come from the environment or a profile. */
export interface ProviderSettings {
  /** The region, such as `cn-hangzhou`. */
  readonly region?: Text;
  /** The profile in the shared credentials file. */
  readonly profile?: Text;
  /** A version constraint for the provider. Dead-letter topics need 1.247.0. */
  readonly version?: string;
}

/** RocketMQ instances and all that is on them, for rocketmq-iac. */
export interface Manifest {
  /** The schema, for editors. */
  readonly $schema?: string;
  /** The version of this format. */
  readonly format?: 1;
  /** The stack's name, by which it is paired with its state. Without it, the file's name. */
  readonly stack?: string;
  /** The alicloud provider. A manifest inside a CDKTF stack uses the stack's. */
  readonly provider?: ProviderSettings;
  /** Terraform's `backend` block, such as `{ oss: { bucket: … } }`. A manifest inside a CDKTF stack uses the stack's. */
  readonly backend?: Readonly<Record<string, Readonly<Record<string, unknown>>>>;
  /** The instances to create, by a key that begins every Terraform address on them. */
  readonly instances?: Readonly<Record<string, ManifestInstance>>;
  /** Instances that are managed somewhere else, by a key that begins every Terraform address on them. */
  readonly existingInstances?: Readonly<Record<string, ManifestExistingInstance>>;
  /** Findings that are accepted, each with a reason. */
  readonly waivers?: readonly Waiver[];
  /** Losses of data that are intended, each with a reason. */
  readonly approvals?: readonly Approval[];
}
