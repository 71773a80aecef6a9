import type { GroupStatus, InstanceStatus, TopicStatus } from "./live";
import type { ApplyGraph } from "./apply-graph";
import type { ConfigInstance } from "./config";
import type { Resource, Stack } from "./resource";
import type { Capacity, Client } from "./traits";
import type { MaybeUnknown } from "./unknown";

/** Anything that a finding can be about. */
export interface Subject {
  readonly kind: "instance" | "topic" | "group" | "producer" | "account" | "grant" | "stack" | "waiver" | "fact";
  /** An unknown name is its Terraform template, such as `${var.name}`. */
  readonly name: string;
  /** Its Terraform address, or a placeholder such as `producer.mq.checkout` when it is no resource. */
  readonly address: string;
  readonly stack: Stack | undefined;
  readonly instance?: Instance;
  /** Absent when Terraform does not manage it here. */
  readonly resource?: Resource | undefined;
  /** @internal Where the configuration file declares it, if it does. */
  readonly configPath?: readonly string[] | undefined;
}

export interface Instance extends Subject {
  readonly kind: "instance";
  /** The same before and after a change, unless the instance is replaced. */
  readonly identity: string;
  /** Its id, when that is known. */
  readonly id: string | undefined;
  /** False when the input does not show which instance this is, so it may be one of the others. */
  readonly isResolved: boolean;
  readonly name: string;
  readonly spec: MaybeUnknown<string> | undefined;
  readonly isServerless: boolean | undefined;
  readonly retentionHours: MaybeUnknown<number> | undefined;
  readonly sendRatio: MaybeUnknown<number> | undefined;
  readonly autoScaling: boolean;
  readonly aclTypes: MaybeUnknown<readonly string[]> | undefined;
  readonly vpcAuthFree: boolean;
  readonly capacity: Capacity;
  readonly topics: ReadonlyMap<string, Topic>;
  readonly groups: ReadonlyMap<string, Group>;
  readonly accounts: ReadonlyMap<string, Account>;
  readonly grants: readonly Grant[];
  readonly producers: readonly Producer[];
  readonly alarms: readonly Alarm[];
  /** What the service says, when it was asked. */
  readonly live?: InstanceStatus;
}

export interface Member extends Subject {
  readonly instance: Instance;
}

export interface Topic extends Member {
  readonly kind: "topic";
  /** False for a name that is only mentioned. */
  readonly exists: boolean;
  readonly messageType: MaybeUnknown<string> | undefined;
  readonly maxSendTps: MaybeUnknown<number> | undefined;
  readonly setsOriginalTopic: boolean;
  readonly producers: readonly Producer[];
  readonly readers: readonly Group[];
  /** The groups whose dead-letter policy names it. */
  readonly targetOf: readonly Group[];
  /** What the service says, when it was asked and has this topic. */
  readonly live?: TopicStatus;
}

export interface Group extends Member {
  readonly kind: "group";
  readonly deliveryOrder: MaybeUnknown<string> | undefined;
  readonly retryPolicy: MaybeUnknown<string> | undefined;
  readonly maxRetryTimes: MaybeUnknown<number> | undefined;
  readonly maxReceiveTps: MaybeUnknown<number> | undefined;
  readonly target: Topic | undefined;
  /** Why it has no target, when that is a stated choice. */
  readonly discardReason: MaybeUnknown<string> | undefined;
  /** Undefined when they are not declared. */
  readonly topics: readonly Topic[] | undefined;
  readonly republishesTo: readonly Topic[];
  readonly readRate: MaybeUnknown<number> | undefined;
  readonly idempotencyKey: MaybeUnknown<string> | undefined;
  readonly account: string | undefined;
  /** What the service says, when it was asked and has this group. */
  readonly live?: GroupStatus;
}

export interface Producer extends Member {
  readonly kind: "producer";
  readonly topics: readonly Topic[];
  readonly client: Client | undefined;
  readonly isSynchronous: boolean | undefined;
  readonly retries: MaybeUnknown<number>;
  readonly timeoutMs: MaybeUnknown<number>;
  readonly deadlineMs: MaybeUnknown<number> | undefined;
  readonly peakRate: MaybeUnknown<number> | undefined;
  readonly messageBytes: MaybeUnknown<number>;
  readonly fallback: MaybeUnknown<string> | undefined;
  readonly backsOff: boolean;
  readonly account: string | undefined;
}

export interface Account extends Member {
  readonly kind: "account";
  readonly isDisabled: boolean;
}

/** One ACL resource. Its name is that of its topic or group. */
export interface Grant extends Member {
  readonly kind: "grant";
  readonly username: string;
  readonly resourceType: MaybeUnknown<string> | undefined;
  /** The actions that it allows. Undefined when they are unknown. */
  readonly allows: readonly string[] | undefined;
}

/** What one enabled alarm watches. An absent group or topic means every one. */
export interface Alarm {
  readonly metric: string;
  readonly group?: string | undefined;
  readonly topic?: string | undefined;
  /** The input does not show its dimensions. */
  readonly isUncertain?: boolean;
}

/** One side of a change. If a name is declared twice, the lists have both, and the instance's map has the first. */
export interface Topology {
  readonly instances: readonly Instance[];
  readonly topics: readonly Topic[];
  readonly groups: readonly Group[];
  readonly producers: readonly Producer[];
  readonly accounts: readonly Account[];
  readonly grants: readonly Grant[];
  /** The instance, topic, group, account or grant that a resource is on this side. */
  subjectOf(resource: Resource | undefined): Subject | undefined;
  instance(identity: string): Instance | undefined;
}

/** What rules read. Names and ids that Terraform marks sensitive are already masked. */
export interface Change {
  readonly stacks: readonly Stack[];
  readonly before: Topology;
  readonly after: Topology;
  /** @internal */
  readonly applyGraph: ApplyGraph;
  /** @internal The configuration's `instances`, which are in the topology already wherever they match. */
  readonly facts: Readonly<Record<string, ConfigInstance>>;
}

/** A target with a declared producer is an ordinary topic that also receives dead letters. */
export function isDeadLetterTopic(topic: Topic): boolean {
  return topic.targetOf.length > 0 && topic.producers.length === 0;
}

export function isTopic(subject: Subject | undefined): subject is Topic {
  return subject?.kind === "topic";
}

export function isGroup(subject: Subject | undefined): subject is Group {
  return subject?.kind === "group";
}

export function isGrant(subject: Subject | undefined): subject is Grant {
  return subject?.kind === "grant";
}

export function isInstance(subject: Subject | undefined): subject is Instance {
  return subject?.kind === "instance";
}
