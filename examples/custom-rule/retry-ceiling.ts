import { defineRule, isUnknown } from "rocketmq-iac/check";

const MOST_RETRIES = 10;

export default defineRule({
  id: "retry-ceiling",
  severity: "warning",
  summary: `A group retries more than ${MOST_RETRIES} times.`,
  explanation: "Our on-call wants a failing message in the dead-letter topic within the hour.",
  *check({ after }) {
    for (const group of after.groups) {
      const retries = group.maxRetryTimes ?? 0;
      if (isUnknown(retries)) yield { subject: group, reason: "its retry count is not known before apply" };
      else if (retries > MOST_RETRIES) {
        yield {
          subject: group,
          at: "max_retry_times",
          message: `group "${group.name}" retries ${retries} times, which hides a failure for hours`,
          help: `retry at most ${MOST_RETRIES} times`,
        };
      }
    }
  },
});
