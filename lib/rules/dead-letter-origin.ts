import { defineRule } from "../model/rule";
import { describe, named } from "../support/words";
import { manifest } from "./support/examples";
import { Flow } from "../analysis/flow";
import type { Topic } from "../model/topology";
import { only } from "../support/collections";
import { helpToDeclare } from "./support/snippets";

const example = (traits: string): string =>
  manifest(`
    topics:
      orders: ${traits}
      refunds: ${traits}
      dead-letters: {}
    consumerGroups:
      billing: { topics: [orders, refunds], deadLetter: { topic: dead-letters } }`);

function helpToMark(unmarked: readonly Topic[]): string {
  const sentence =
    "give each source a dead-letter topic of its own, or set the property originalTopic on every message and declare that";
  const topic = only(unmarked);
  if (topic) return helpToDeclare(topic, sentence, "setsOriginalTopic", true);
  return `${sentence} with setsOriginalTopic on ${named("topic", unmarked)}`;
}

export const deadLetterOrigin = defineRule({
  id: "dead-letter-origin",
  severity: "note",
  summary: "Several source topics share a dead-letter target, and not all set `originalTopic`.",
  explanation: `A dead letter keeps its body and user properties, but gets a new id and does not name the topic that it came from.

The vendor advises one target for each source, named \`DLQ-<topic>\`, or an \`originalTopic\` property on every message.
Declare the second with \`setsOriginalTopic\`.`,
  examples: { bad: { after: example("{}") }, good: { after: example("{ setsOriginalTopic: true }") } },
  *check({ after }) {
    const flow = Flow.of(after);
    for (const subject of after.topics) {
      if (!subject.targetOf.some((group) => group.topics)) continue;
      const sources = [...flow.sourcesOf(subject)].filter((source) => source !== subject);
      const unmarked = sources.filter((source) => !source.setsOriginalTopic);
      if (sources.length < 2 || unmarked.length === 0) continue;
      yield {
        subject,
        message: `${describe(subject)} takes the dead letters of ${named("topic", sources)}, and a reader cannot tell which topic a message came from`,
        help: helpToMark(unmarked),
      };
    }
  },
});
