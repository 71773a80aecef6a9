import { defineRule } from "../model/rule";
import { known } from "../model/unknown";
import { describe } from "../support/words";
import { manifest } from "./support/examples";
import { targetOnOtherInstance, groupsWithTargets, TARGET_ARGUMENT } from "../analysis/targets";
import { helpToAddTarget } from "./support/dead-letter-help";

const example = (messageType: string): string =>
  manifest(`
    topics:
      orders: {}
      parked: { messageType: ${messageType} }
    consumerGroups:
      billing: { topics: [orders], deadLetter: { topic: parked } }`);

export const deadLetterTopicType = defineRule({
  id: "dead-letter-topic-type",
  severity: "error",
  fixed: true,
  summary: "A dead-letter target is a DELAY, TRANSACTION or LITE topic.",
  explanation: `The service takes only NORMAL and FIFO topics as dead-letter targets. The provider does not check, so the plan
passes and the apply fails. Source: the vendor's page "Dead-letter messages".

Give the group a NORMAL topic of its own. Changing a topic's type replaces it, with its messages.`,
  examples: { bad: { after: example("DELAY") }, good: { after: example("FIFO") } },
  *check({ after }) {
    for (const subject of groupsWithTargets(after)) {
      const foreign = targetOnOtherInstance(subject, after);
      // Where it is not known whether two instances are one, the reference shows which topic is meant.
      const mayBeOwn = foreign && !(foreign.instance.isResolved && subject.instance.isResolved);
      const target = mayBeOwn ? foreign : subject.target;
      const type = known(target.messageType);
      if (type === "DELAY" || type === "TRANSACTION" || type === "LITE") {
        yield {
          subject,
          at: TARGET_ARGUMENT,
          causedBy: { subject: target, at: "message_type" },
          message: `${describe(subject)} sends dead letters to ${describe(target)}, a ${type} topic, which the service refuses`,
          help: helpToAddTarget(subject, "send them to a NORMAL or FIFO topic"),
        };
      } else if (type === undefined && target.exists) {
        yield { subject, reason: "the message type of its dead-letter topic is not known" };
      }
    }
  },
});
