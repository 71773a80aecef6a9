import { expiryOf, groupsBehind, shareOfRetentionUsed } from "../analysis/backlogs";
import { defineRule } from "../model/rule";
import { isDeadLetterTopic } from "../model/topology";
import { DEFAULTS } from "../model/traits";
import { counted, describe, figure, quote } from "../support/words";
import { deadLetterQueueReport, WITH_DEAD_LETTER_QUEUE } from "./support/live-examples";

const HALF = 0.5;

export const consumerLagging = defineRule({
  id: "consumer-lagging",
  severity: "warning",
  needs: "live",
  summary: "A group is far behind on a topic, or its oldest unread message is close to expiring.",
  explanation: `A large backlog makes the broker throttle producers, and what is not read within the retention time is lost. The
vendor advises checking the lag before a peak.

It is reported at ${figure(DEFAULTS.consumerLag)} unread messages, or when the oldest one has used half of the retention time. Both
limits are our own advice. Dead-letter topics are left to \`dead-letters-waiting\`.`,
  examples: {
    bad: { after: WITH_DEAD_LETTER_QUEUE, live: deadLetterQueueReport({ orders: 25_000 }) },
    good: { after: WITH_DEAD_LETTER_QUEUE, live: deadLetterQueueReport({ orders: 40 }) },
  },
  *check({ after }) {
    for (const topic of after.topics) {
      if (!topic.live || isDeadLetterTopic(topic)) continue;
      for (const backlog of groupsBehind(topic)) {
        const isOld = (shareOfRetentionUsed(topic, backlog) ?? 0) >= HALF;
        if (backlog.unread < DEFAULTS.consumerLag && !isOld) continue;
        const subject = topic.instance.groups.get(backlog.group);
        // This change deletes the group.
        if (!subject) continue;
        const unread = counted(backlog.unread, "unread message");
        yield {
          subject,
          message: `${describe(subject)} has ${unread} in topic ${quote(topic.name)}${expiryOf(topic, [backlog])}`,
          help: "check that its consumers are running, and add more before the next peak",
        };
      }
      if (topic.live.gap) yield { subject: topic, reason: topic.live.gap };
    }
  },
});
