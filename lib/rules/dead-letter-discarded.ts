import { retriesOf } from "../service/consumer-retry";
import { hasUnknownPolicy } from "../model/live";
import { defineRule } from "../model/rule";
import { isDeadLetterTopic, type Group } from "../model/topology";
import { counted, describe } from "../support/words";
import { helpToAddTarget } from "./support/dead-letter-help";
import { commentLine, SAY_WHY, takesComments } from "./support/snippets";
import { group, terraform, TO_DEAD, topic } from "./support/examples";

const example = (policy: object): string =>
  terraform({ dead: topic("DLQ-orders") }, { billing: group("billing", policy) });

function readsOnlyDeadLetters({ topics = [] }: Group): boolean {
  return topics.length > 0 && topics.every(isDeadLetterTopic);
}

function helpToKeep(group: Group): string {
  const place = takesComments(group)
    ? `the comment ${commentLine("discard", SAY_WHY)}`
    : "discard in .rocketmq-iac.yaml";
  return helpToAddTarget(group, `if it may lose messages, say why with ${place}; if not, give it a dead-letter topic`);
}

export const deadLetterDiscarded = defineRule({
  id: "dead-letter-discarded",
  severity: "warning",
  summary: "A group has no dead-letter target and no stated reason.",
  explanation: `After its last retry a message is discarded, and is lost for good. A group that reads only dead letters is not reported.

Name a dead-letter topic, or say why none is needed: \`DeadLetterPolicy.discard(reason)\` in constructs, and \`discard\`
in a manifest, in a \`rocketmq-iac\` comment or in \`.rocketmq-iac.yaml\`.`,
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
        help: helpToKeep(subject),
      };
    }
  },
});
