import { defineRule } from "../model/rule";
import { describe, figure } from "../support/words";
import { withSecondGroup } from "./support/examples";
import { Flow } from "../analysis/flow";
import { TARGET_ARGUMENT } from "../analysis/targets";

const LONGEST_SHOWN = 12;

const example = (more: string): string =>
  withSecondGroup(`triage: { topics: [DLQ-orders], deadLetter: { discard: read by on-call }${more} }`);

export const deadLetterLoop = defineRule({
  id: "dead-letter-loop",
  severity: "error",
  summary: "Dead letters can come back to the group that gave up on them.",
  explanation: `A message that always fails is delivered again and again without end, through other groups' dead-letter policies or an automatic
republish, and every further group on the way multiplies it. The vendor warns that the load then keeps growing.

End the path at a group that discards, or republish only when a person decides to.`,
  examples: { bad: { after: example(", republishesTo: [orders]") }, good: { after: example("") } },
  *check({ after }) {
    for (const { group, path } of Flow.of(after).loops) {
      const stops = [group, ...path.slice(0, LONGEST_SHOWN)].map(describe);
      if (path.length > LONGEST_SHOWN) stops.push(`… ${figure(path.length - LONGEST_SHOWN - 1)} more`, describe(group));
      yield {
        subject: group,
        at: TARGET_ARGUMENT,
        message: `a message that always fails is delivered again and again without end: ${stops.join(" → ")}`,
        help: "break the cycle: let the last reader of dead letters discard them, and republish only by hand",
      };
    }
  },
});
