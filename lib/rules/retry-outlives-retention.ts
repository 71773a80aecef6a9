import { isOrdered, retriesOf, secondsUntilDeadLetter } from "../service/consumer-retry";
import { defineRule } from "../model/rule";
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

function mostRetriesWithin(seconds: number, ordered: boolean): number {
  let retries = 0;
  while (secondsUntilDeadLetter(retries + 1, ordered) <= seconds) retries++;
  return retries;
}

export const retryOutlivesRetention = defineRule({
  id: "retry-outlives-retention",
  severity: "warning",
  summary: "A group's retry schedule is longer than the instance keeps messages.",
  explanation: `Waits grow to two hours each from the sixteenth retry, so a high count runs for days. By then the original message
has expired, and cannot be inspected or replayed. The schedule is Apache RocketMQ's, inferred for the service.

\`rocketmq-iac budget\` prints each group's schedule.`,
  examples: { bad: { after: example(26) }, good: { after: example(25) } },
  *check({ after }) {
    for (const subject of after.groups) {
      const retries = retriesOf(subject);
      const hours = known(subject.instance.retentionHours);
      const seconds = secondsUntilDeadLetter(retries ?? 0, isOrdered(subject));
      if (isUnknown(subject.maxRetryTimes)) yield { subject, reason: "its retry count is not known before apply" };
      else if (seconds <= (hours === undefined ? SHORTEST_RETENTION : hours * HOUR)) continue;
      else if (hours === undefined || isUnknown(subject.deliveryOrder)) {
        yield {
          subject,
          reason: "its retries may run for days, and its instance's retention or its delivery order is not known",
        };
      } else {
        yield {
          subject,
          at: "max_retry_times",
          message: `${describe(subject)} retries for ${duration(seconds * 1000)}, but ${describe(subject.instance)} keeps messages for ${figure(hours)} h, so one may expire before it is dead-lettered`,
          help: helpToSet(subject, "keep messages longer, or retry no more often than this", {
            max_retry_times: mostRetriesWithin(hours * HOUR, isOrdered(subject)),
          }),
        };
      }
    }
  },
});
