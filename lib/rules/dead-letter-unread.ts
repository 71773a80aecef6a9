import { defineRule } from "../model/rule";
import { known } from "../model/unknown";
import { describe, figure } from "../support/words";
import { withSecondGroup } from "./support/examples";
import { helpToAddReader } from "./support/dead-letter-help";
import { TOPICS_NOT_DECLARED } from "./support/reasons";

export const deadLetterUnread = defineRule({
  id: "dead-letter-unread",
  severity: "warning",
  summary: "No group reads a dead-letter target.",
  explanation: `Dead letters expire under the instance's retention like any message. With no reader nobody sees them, and CloudMonitor
cannot measure their backlog, which it counts for each group.

It is reported only when the topics of every group on the instance are declared.`,
  examples: {
    bad: { after: withSecondGroup("") },
    good: { after: withSecondGroup("triage: { topics: [DLQ-orders], deadLetter: { discard: read by on-call } }") },
  },
  *check({ after }) {
    for (const instance of after.instances) {
      const areAllDeclared = [...instance.groups.values()].every((group) => group.topics);
      for (const subject of instance.topics.values()) {
        if (subject.targetOf.length === 0 || subject.readers.length > 0 || !subject.exists) continue;
        if (!areAllDeclared) yield { subject, reason: TOPICS_NOT_DECLARED };
        else if (!subject.resource)
          yield { subject, reason: "it is managed somewhere else, where its reader may be too" };
        else {
          const hours = known(instance.retentionHours);
          yield {
            subject,
            message: `no group reads the dead letters in ${describe(subject)}, so they expire unread${hours ? ` after ${figure(hours)} hours` : ""}`,
            help: helpToAddReader(subject, "add a group that reads only this topic"),
          };
        }
      }
    }
  },
});
