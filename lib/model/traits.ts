// What Terraform cannot say about topics, groups, producers and instances. The comments here become the
// descriptions in the published schemas.

export type MessageType = "NORMAL" | "FIFO" | "DELAY" | "TRANSACTION";

/** `documented` is the vendor's documented model. The others are the Apache clients, as their source behaves. */
export type Client = "grpc-java" | "grpc-go" | "grpc-node" | "remoting" | "documented";

export interface TopicTraits {
  /** Its messages carry an `originalTopic` property, so their origin is known in a shared dead-letter topic. */
  readonly setsOriginalTopic?: boolean;
}

/** A topic that is managed somewhere else. */
export interface ExistingTopicSettings<Type = MessageType> extends TopicTraits {
  /** What it carries. Without it, rules that need the type report "not checked". */
  readonly messageType?: Type;
}

export interface GroupTraits<Topic = string, Account = string> {
  /** The topics that the group consumes. Absent means unknown, and the rules that need them report "not checked". */
  readonly topics?: readonly Topic[];
  /** The topics to which the group's application sends messages again, with no person deciding. */
  readonly republishesTo?: readonly Topic[];
  /**
   * Messages a second that the group can process.
   * @minimum 0
   */
  readonly readRate?: number;
  /**
   * The business key by which the group recognises a duplicate, such as `orderId`.
   * @pattern \S
   */
  readonly idempotencyKey?: string;
  /** The account with which the group's application connects. This grants nothing. */
  readonly account?: Account;
}

export interface ProducerTraits<Topic = string, Account = string> {
  /**
   * The topics that it sends to.
   * @minItems 1
   */
  readonly topics: readonly Topic[];
  /** The client library, which decides how a failed send is retried. */
  readonly client: Client;
  /** A synchronous send blocks its caller through every retry. */
  readonly mode?: "sync" | "async";
  /**
   * Retries after the first attempt. A gRPC client's `maxAttempts` is one more.
   * @asType integer
   * @minimum 0
   * @maximum 1000
   */
  readonly retries?: number;
  /**
   * The client's send timeout in milliseconds: for each attempt over gRPC, for all of them over Remoting.
   * @asType integer
   * @minimum 1
   */
  readonly timeoutMs?: number;
  /**
   * The longest that the caller can afford to be blocked, in milliseconds.
   * @asType integer
   * @minimum 1
   */
  readonly deadlineMs?: number;
  /**
   * Messages a second at peak, spread evenly over its topics.
   * @minimum 0
   */
  readonly peakRate?: number;
  /**
   * The size of a message body in bytes. Each started 4 KB counts as one message.
   * @asType integer
   * @minimum 1
   * @maximum 4194304
   */
  readonly messageBytes?: number;
  /**
   * What the application does when the last retry fails, such as "outbox table".
   * @pattern \S
   */
  readonly fallback?: string;
  /** The application itself waits before it sends again after throttling. */
  readonly backsOff?: boolean;
  /** The account with which it connects. This grants nothing. */
  readonly account?: Account;
}

/** Your own figures for the instance, in place of the unofficial catalogue's. */
export interface Capacity {
  /**
   * Sends plus receives a second.
   * @minimum 1
   */
  readonly tps?: number;
  /**
   * The headroom above `tps` that `autoScaling` gives.
   * @minimum 0
   */
  readonly elasticTps?: number;
  /**
   * The most topics that it can hold.
   * @asType integer
   * @minimum 1
   */
  readonly maxTopics?: number;
  /**
   * The most consumer groups that it can hold.
   * @asType integer
   * @minimum 1
   */
  readonly maxGroups?: number;
}

/** Accepts one rule's findings on one resource. */
export interface Waiver {
  /** The rule's id. The errors of a fixed rule cannot be waived. */
  readonly rule: string;
  /** The finding's resource: a Terraform address, a name, or `instance/name`. */
  readonly resource: string;
  /**
   * Why the finding is acceptable.
   * @pattern \S
   */
  readonly reason: string;
  /**
   * The last day on which it holds, as YYYY-MM-DD in UTC.
   * @pattern ^\d{4}-(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01])$
   */
  readonly expires?: string;
}

/** Accepts one loss of data. It never excuses a wrong order. */
export interface Approval {
  /**
   * One instance, topic or group: a Terraform address, a name, or `instance/name`. Where a topic and a group have the
   * same name, put `topic:` or `group:` in front.
   */
  readonly resource: string;
  /** `deletion` when the name goes away; `replacement` when it is created again, empty; `retention` when an instance keeps messages for fewer hours. */
  readonly loss: "deletion" | "replacement" | "retention";
  /** What a replacement or the retention changes to, as the finding prints it, so that the approval excuses no later change. */
  readonly to?: string;
  /** Also accept that unread messages are lost, which `--live` checks. */
  readonly unread?: boolean;
  /**
   * Why the loss is intended.
   * @pattern \S
   */
  readonly reason: string;
}

/** A waiver or approval in the configuration file, which serves every stack. */
export interface InStack {
  /** The stack that it holds for. Without it, it holds wherever the resource is. */
  readonly stack?: string;
}

/** The defaults of props. The published schemas take theirs from here. */
export const DEFAULTS = {
  deletionProtection: true,
  paymentType: "PayAsYouGo",
  messageRetentionTime: 72,
  messageType: "NORMAL",
  maxRetryTimes: 16,
  mode: "sync",
  retries: 2,
  timeoutMs: 3000,
  messageBytes: 4096,
  deadLetterArrivals: 1,
  deadLetterBacklog: 100,
  consumerLag: 10_000,
  throttledSends: 1,
  throttledReceives: 1,
  tpsUtilization: 80,
} as const;
