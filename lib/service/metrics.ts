/** CloudMonitor keeps 5.x metrics here too; `acs_rocketmq5` is empty. */
export const METRIC_NAMESPACE = "acs_rocketmq";

export interface Metric {
  readonly metric: string;
  /** The provider's default, `Average`, is one that none of these offers. */
  readonly statistic: "Sum" | "Value";
  readonly level: "critical" | "warn";
  /** Consecutive minutes over the threshold before the alarm fires. */
  readonly minutes: number;
}

/** The alarms that are written, by the name of their threshold. */
export const METRICS = {
  deadLetterArrivals: { metric: "SendDLQMessageCountPerGid", statistic: "Sum", level: "critical", minutes: 1 },
  deadLetterBacklog: { metric: "ConsumerLagPerGidTopic", statistic: "Sum", level: "warn", minutes: 3 },
  consumerLag: { metric: "ConsumerLag", statistic: "Sum", level: "warn", minutes: 3 },
  throttledSends: { metric: "ThrottledSendRequestsPerInstance", statistic: "Sum", level: "critical", minutes: 1 },
  throttledReceives: { metric: "ThrottledReceiveRequestsPerInstance", statistic: "Sum", level: "warn", minutes: 3 },
  tpsUtilization: { metric: "InstanceTpsUtilization", statistic: "Value", level: "warn", minutes: 3 },
} as const satisfies Record<string, Metric>;

export type AlarmKind = keyof typeof METRICS;

/** Metrics of the group whose messages are dead-lettered. */
export const ARRIVAL_METRICS = ["SendDLQMessageCountPerGid", "SendDLQMessageCountPerGidTopic"];

/** Metrics of the group that reads the dead letters. */
export const BACKLOG_METRICS = [
  "ConsumerLag",
  "ConsumerLagPerGidTopic",
  "ConsumerLagLatencyPerGid",
  "ConsumerLagLatencyPerGidTopic",
  "ReadyMessages",
  "ReadyMessageQueueTime",
];
