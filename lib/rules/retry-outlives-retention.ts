import { isOrdered, retriesOf, secondsUntilDeadLetter } from "../service/consumer-retry";
import { defineRule, type Problem, type Undecided } from "../model/rule";
import type { Group } from "../model/topology";
import { isUnknown, known } from "../model/unknown";
import { describe, duration, figure } from "../support/words";
import { manifest } from "./support/examples";
import { helpToSet } from "./support/snippets";

const HOUR = 3600;
/** Probably no instance keeps messages for a shorter time. */
const SHORTEST_RETENTION = 24 * HOUR;

const example = (retries: number): string =>
  manifest(`
    messageRetentionTime: 24
    consumerGroups:
      billing: { maxRetryTimes: ${retries}, deadLetter: { discard: rebuilt nightly } }`);

function mostRetriesInRetention(seconds: number, ordered: boolean): number {
  let retries = 0;
  while (secondsUntilDeadLetter(retries + 1, ordered) <= seconds) retries++;
  return retries;
}

function outcomeOf(subject: Group): Problem | Undecided | undefined {
  if (isUnknown(subject.maxRetryTimes)) return { subject, reason: "its retry count is not known before apply" };
  const hours = known(subject.instance.retentionHours);
  const seconds = secondsUntilDeadLetter(retriesOf(subject) ?? 0, isOrdered(subject));
  if (seconds <= (hours === undefined ? SHORTEST_RETENTION : hours * HOUR)) return undefined;
  if (hours === undefined || isUnknown(subject.deliveryOrder)) {
    const reason = "its retries may run for days, and its instance's retention or its delivery order is not known";
    return { subject, reason };
  }
  return {
    subject,
    at: "max_retry_times",
    message: `${describe(subject)} retries for ${duration(seconds * 1000)}, but ${describe(subject.instance)} keeps messages for ${figure(hours)} h, so one may expire before it is dead-lettered`,
    help: helpToSet(subject, "keep messages longer, or lower the retry count", {
      max_retry_times: mostRetriesInRetention(hours * HOUR, isOrdered(subject)),
    }),
  };
}

export const retryOutlivesRetention = defineRule({
  id: "retry-outlives-retention",
  severity: "warning",
  summary: "A group's retry schedule is longer than the instance keeps messages.",
  explanation: `Waits grow to two hours each from the sixteenth retry, so a high count runs for days. By then the original message
has expired, and cannot be inspected or replayed. The schedule is Apache RocketMQ's, inferred for the service.

\`rocketmq-iac budget\` prints each group's schedule.`,
  examples: { bad: { after: example(26) }, good: { after: example(25) } },
  check: ({ after }) => after.groups.map(outcomeOf).filter((outcome) => outcome !== undefined),
});
