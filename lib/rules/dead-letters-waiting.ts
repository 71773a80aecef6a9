import { describeBacklogs, expiryOf, groupsBehind, whyNotCounted } from "../analysis/backlogs";
import { defineRule } from "../model/rule";
import { isDeadLetterTopic } from "../model/topology";
import { describe } from "../support/words";
import { deadLetterQueueReport, WITH_DEAD_LETTER_QUEUE } from "./support/live-examples";

export const deadLettersWaiting = defineRule({
  id: "dead-letters-waiting",
  severity: "warning",
  needs: "live",
  summary: "A dead-letter topic has messages that its reader has not read.",
  explanation: `Each one is a message that failed every retry. It expires under the instance's retention like any other, and is then
lost. The finding says how many wait, and when the oldest expires.

The count is the lag of the group that reads the topic, so a topic with no reader is listed as not checked.`,
  examples: {
    bad: { after: WITH_DEAD_LETTER_QUEUE, live: deadLetterQueueReport({ deadLetters: 3 }) },
    good: { after: WITH_DEAD_LETTER_QUEUE, live: deadLetterQueueReport({ orders: 3 }) },
  },
  *check({ after }) {
    for (const subject of after.topics) {
      if (!subject.live || !isDeadLetterTopic(subject)) continue;
      const behind = groupsBehind(subject);
      if (behind.length > 0) {
        yield {
          subject,
          message: `dead letters wait in ${describe(subject)}: ${describeBacklogs(behind)}${expiryOf(subject, behind)}`,
          help: "find out why they failed, and let the topic's reader handle them before they expire",
        };
      }
      const cause = whyNotCounted(subject);
      if (cause) yield { subject, reason: `its dead letters cannot be counted: ${cause}` };
    }
  },
});
