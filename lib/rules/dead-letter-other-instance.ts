import { defineRule } from "../model/rule";
import { describe } from "../support/words";
import { group, terraform, TO_DEAD, topic } from "./support/examples";
import { targetOnOtherInstance, groupsWithTargets, TARGET_ARGUMENT } from "../analysis/targets";
import { helpToAddTarget } from "./support/dead-letter-help";

const example = (instanceId: string): string =>
  terraform({ dead: topic("DLQ-orders", { instance_id: instanceId }) }, { billing: group("billing", TO_DEAD) });

export const deadLetterOtherInstance = defineRule({
  id: "dead-letter-other-instance",
  severity: "error",
  summary:
    "A dead-letter target refers to a topic of another instance, and the group's instance has no topic of that name.",
  explanation: `The service gets only the topic's name, and looks for it on the group's own instance. Dead letters cannot cross
instances.

Create a dead-letter topic on the group's instance. If it has one of that name already, list it as an existing topic.`,
  examples: { bad: { after: example("rmq-2") }, good: { after: example("rmq-1") } },
  *check({ after }) {
    for (const subject of groupsWithTargets(after)) {
      const target = targetOnOtherInstance(subject, after);
      if (!target) continue;
      if (!target.instance.isResolved || !subject.instance.isResolved) {
        yield {
          subject,
          reason: "it is not known before apply whether it and its dead-letter topic are on one instance",
        };
        continue;
      }
      yield {
        subject,
        at: TARGET_ARGUMENT,
        message: `${describe(subject)} on ${describe(subject.instance)} sends dead letters to ${describe(target)} of ${describe(target.instance)}; the service looks for it on the group's own instance`,
        help: helpToAddTarget(subject, `create a dead-letter topic on ${describe(subject.instance)}`),
      };
    }
  },
});
