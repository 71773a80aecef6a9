import { retriesOf } from "../service/consumer-retry";
import { hasUnknownPolicy } from "../model/live";
import { defineRule } from "../model/rule";
import { isDeadLetterTopic, type Group } from "../model/topology";
import { counted, describe } from "../support/words";
import { group, terraform, TO_DEAD, topic } from "./support/examples";

const example = (policy: object): string =>
  terraform({ dead: topic("DLQ-orders") }, { billing: group("billing", policy) });

function readsOnlyDeadLetters({ topics = [] }: Group): boolean {
  return topics.length > 0 && topics.every(isDeadLetterTopic);
}

export const deadLetterDiscarded = defineRule({
  id: "dead-letter-discarded",
  severity: "warning",
  summary: "A group has no dead-letter target and no stated reason.",
  explanation: `After its last retry a message is discarded, and cannot be got back. A group that reads only dead letters is exempt.

Name a dead-letter topic, or say why none is needed: \`DeadLetterPolicy.discard(reason)\` in constructs, and \`discard\`
in a manifest or in \`.rocketmq-iac.yaml\`.`,
  examples: { bad: { after: example({}) }, good: { after: example(TO_DEAD) } },
  *check({ after }) {
    for (const subject of after.groups) {
      if (!subject.resource || subject.target || subject.discardReason || readsOnlyDeadLetters(subject)) continue;
      if (hasUnknownPolicy(subject)) continue;
      const retries = retriesOf(subject);
      const when = retries === undefined ? "its last retry" : counted(retries, "retry", "retries");
      yield {
        subject,
        message: `${describe(subject)} has no dead-letter topic, so a message that still fails after ${when} is lost`,
        help: "name a dead-letter topic, or state why discarding is right (discard: REASON in .rocketmq-iac.yaml)",
      };
    }
  },
});
