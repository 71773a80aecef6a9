// What the service itself says about an instance. Only `live:` inputs and `--live` give it.

/** Takes the place of an answer that the service did not give. */
export interface FailedCall {
  /** The call and what went wrong, such as "GetConsumerGroupLag was denied (Forbidden)". */
  readonly failure: string;
}

export type Answer<T> = T | FailedCall;

export function hasFailed(answer: unknown): answer is FailedCall {
  return typeof answer === "object" && answer !== null && "failure" in answer;
}

/** What one group has yet to read from one topic. */
export interface Backlog {
  /** Messages that wait, and messages that are delivered but not yet acknowledged. */
  readonly unread: number;
  /** The age of the oldest unread message, when the service gives it. */
  readonly oldestSeconds: number | undefined;
}

export interface GroupPolicy {
  readonly deliveryOrder: string | undefined;
  readonly retryPolicy: string | undefined;
  readonly maxRetryTimes: number | undefined;
  /** The name of its dead-letter topic. */
  readonly target: string | undefined;
}

export interface LiveGroup {
  readonly name: string;
  readonly policy: Answer<GroupPolicy>;
  /** The names of the topics that it subscribes to. */
  readonly topics: Answer<readonly string[]>;
  /** By the topic's name. */
  readonly backlogs: Answer<ReadonlyMap<string, Backlog>>;
}

export interface LiveTopic {
  readonly name: string;
  readonly messageType: string | undefined;
}

export interface LiveInstance {
  readonly id: string;
  readonly retentionHours: number | undefined;
  readonly maxTopics: number | undefined;
  readonly topics: readonly LiveTopic[];
  readonly groups: readonly LiveGroup[];
  /** Set when its accounts and ACLs were asked for and not given. */
  readonly accessFailure: FailedCall | undefined;
  /** The addresses of the topics and groups that the other inputs should declare and do not. */
  readonly undeclared: ReadonlySet<string>;
}

/** Whether only the service has it, and no Terraform input. */
export function isFromService(subject: { readonly stack: { readonly live?: unknown } | undefined }): boolean {
  return subject.stack?.live !== undefined;
}

/** What the service says about one topic and its readers. */
export interface TopicStatus {
  readonly messageType: string | undefined;
  /** One for each group that reads the topic. */
  readonly backlogs: readonly (Backlog & { readonly group: string })[];
  /** Why a reader may be missing from `backlogs`. Undefined when the list is complete. */
  readonly gap: string | undefined;
}

/** What the service says about one group. */
export type GroupStatus = Pick<LiveGroup, "policy" | "topics">;

/** Whether only the service has the group, and did not say where its dead letters go. */
export function hasUnknownPolicy(group: Parameters<typeof isFromService>[0] & { live?: GroupStatus }): boolean {
  return isFromService(group) && hasFailed(group.live?.policy);
}

/** What the service says about the instance as a whole. */
export type InstanceStatus = Pick<LiveInstance, "retentionHours" | "accessFailure">;
