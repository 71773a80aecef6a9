import { defineRule } from "../model/rule";
import { isKnownName } from "../model/unknown";
import { describe } from "../support/words";
import { withTarget } from "./support/examples";
import { targetsOwnSource } from "../analysis/flow";
import { groupsWithTargets, TARGET_ARGUMENT } from "../analysis/targets";
import { helpToAddTarget } from "./support/dead-letter-help";
import { TARGET_NAME_UNKNOWN, TOPICS_NOT_DECLARED } from "./support/reasons";

export const deadLetterToSource = defineRule({
  id: "dead-letter-to-source",
  severity: "error",
  fixed: true,
  summary: "A group's dead-letter target is a topic that the same group consumes.",
  explanation: `The service accepts the policy, and then drops every dead letter whose target is its own source topic. Nothing
reports the loss. Source: the vendor's page "Dead-letter messages".

Send dead letters to a topic of their own, read by another group.`,
  examples: { bad: { after: withTarget("orders") }, good: { after: withTarget("DLQ-orders") } },
  *check({ after }) {
    for (const subject of groupsWithTargets(after)) {
      const { target } = subject;
      if (!subject.topics) yield { subject, reason: TOPICS_NOT_DECLARED };
      else if (targetsOwnSource(subject)) {
        yield {
          subject,
          at: TARGET_ARGUMENT,
          message: `${describe(subject)} sends dead letters to ${describe(target)}, which it consumes; the service silently drops those that came from there`,
          help: helpToAddTarget(subject, "send them to a topic that this group does not consume"),
        };
      } else if (!target.exists && !isKnownName(target.name)) {
        yield { subject, reason: TARGET_NAME_UNKNOWN };
      }
    }
  },
});
