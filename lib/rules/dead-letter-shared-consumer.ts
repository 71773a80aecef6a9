import { defineRule } from "../model/rule";
import { describe, named } from "../support/words";
import { withSecondGroup } from "./support/examples";
import { Flow } from "../analysis/flow";

const example = (topics: string): string =>
  withSecondGroup(`audit: { topics: [${topics}], deadLetter: { discard: only logs } }`);

export const deadLetterSharedConsumer = defineRule({
  id: "dead-letter-shared-consumer",
  severity: "error",
  summary: "A group reads dead letters together with production topics.",
  explanation: `A group that reads a dead-letter topic and one of its sources gets each failed message a second time, under a new
id that hides the repeat: an error. Any other mix with production topics is a warning, since messages that always
fail then delay the others. The vendor advises a separate group for dead letters.

A target that has a declared producer counts as an ordinary topic.`,
  examples: { bad: { after: example("orders, DLQ-orders") }, good: { after: example("DLQ-orders") } },
  *check({ after }) {
    const flow = Flow.of(after);
    for (const subject of after.groups) {
      const mix = subject.topics && flow.mixedTopicsOf(subject);
      if (!mix) continue;
      const harm = mix.areSources
        ? "from which they come, so it gets each failed message twice, with a new id"
        : "so messages that always fail delay the others";
      yield {
        subject,
        at: "topics",
        severity: mix.areSources ? "error" : "warning",
        message: `${describe(subject)} reads the dead letters in ${describe(mix.deadLetters)} and also ${named("topic", mix.others)}, ${harm}`,
        help: `take ${describe(mix.deadLetters)} out of this group's topics, and read it with a group that reads nothing else`,
      };
    }
  },
});
