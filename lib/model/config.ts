import type {
  Approval,
  Capacity,
  ExistingTopicSettings,
  GroupTraits,
  InStack,
  ProducerTraits,
  TopicTraits,
  Waiver,
} from "./traits";

export const CONFIG_NAMES = [".rocketmq-iac.yaml", ".rocketmq-iac.yml"];

/** The manifest that a command takes when it is given no path. */
export const MANIFEST_NAMES = ["rocketmq.yaml", "rocketmq.yml"];

export interface ConfigGroup extends GroupTraits {
  /**
   * Why the group has no dead-letter topic.
   * @pattern \S
   */
  readonly discard?: string;
  /** The group is managed somewhere else. It then counts as a reader of its topics. */
  readonly existing?: boolean;
}

/** What plain Terraform cannot say about one instance. */
export interface ConfigInstance extends InStack {
  /** Your own figures for the instance, in place of the unofficial catalogue's. */
  readonly capacity?: Capacity;
  /** More about the topics that Terraform manages, by name. */
  readonly topics?: Readonly<Record<string, TopicTraits>>;
  /** Topics that are managed somewhere else, by name. */
  readonly existingTopics?: Readonly<Record<string, ExistingTopicSettings>>;
  /** More about the groups, by name. */
  readonly consumerGroups?: Readonly<Record<string, ConfigGroup>>;
  /** The applications that send, by a name of your choice. */
  readonly producers?: Readonly<Record<string, ProducerTraits>>;
}

export interface ConfigWaiver extends Waiver, InStack {}

export interface ConfigApproval extends Approval, InStack {}

/** One stack that is made from a folder of Terraform files. List a folder once for each environment that it serves. */
export interface ConfigRoot {
  /** The folder, relative to this file. */
  readonly path: string;
  /** What Terraform is given as `-var-file`, in that order, and relative to the folder. */
  readonly varFiles?: readonly string[];
  /**
   * The stack's name. Without it, the folder's path and the files' names, as in `infra:dev`.
   * @pattern \S
   */
  readonly name?: string;
}

/** Settings for rocketmq-iac, in `.rocketmq-iac.yaml`. */
export interface Config {
  /** The schema, for editors. */
  readonly $schema?: string;
  /** The version of this format. */
  readonly format?: 1;
  /** A severity for every finding of a rule, by the rule's id. A fixed rule cannot be lowered. */
  readonly rules?: Readonly<Record<string, "error" | "warning" | "note" | "off">>;
  /** Report every warning as an error. */
  readonly failOnWarnings?: boolean;
  /** TypeScript or JavaScript modules that export rules of your own, relative to this file. They are run as code. */
  readonly customRules?: readonly string[];
  /** Terraform roots that need variable files. Other roots are found without being listed. */
  readonly roots?: readonly ConfigRoot[];
  /** Findings that are accepted, each with a reason. */
  readonly waivers?: readonly ConfigWaiver[];
  /** Losses of data that are intended, each with a reason. */
  readonly approvals?: readonly ConfigApproval[];
  /** What plain Terraform cannot say, by the instance's Terraform address, resource name or id. */
  readonly instances?: Readonly<Record<string, ConfigInstance>>;
}
