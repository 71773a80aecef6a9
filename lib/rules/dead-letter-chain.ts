import { byName } from "../support/collections";
import { retriesOf } from "../service/consumer-retry";
import { defineRule } from "../model/rule";
import type { Group, Topic } from "../model/topology";
import { describe, figure } from "../support/words";
import { manifest } from "./support/examples";
import { Flow } from "../analysis/flow";
import { groupsWithTargets, TARGET_ARGUMENT } from "../analysis/targets";
import { helpToDiscard } from "./support/dead-letter-help";

const example = (policy: string): string =>
  manifest(`
    topics:
      orders: {}
      DLQ-orders: {}
      parked: {}
    consumerGroups:
      billing: { topics: [orders], deadLetter: { topic: DLQ-orders } }
      triage: { topics: [DLQ-orders], deadLetter: { ${policy} } }`);

/** The deliveries that a message has had when it reaches each dead-letter topic, by the worst way there. */
class Deliveries {
  private readonly onArrival = new Map<Topic, number>();

  /** It takes each topic after all that feed it, with no recursion, since a chain can be very long. */
  constructor(flow: Flow, groups: readonly (Group & { target: Topic })[]) {
    const reads = new Map(groups.map((group) => [group as Group, flow.deadLettersReadBy(group)]));
    const waiting = new Map<Group | Topic, number>([...reads].map(([group, topics]) => [group, topics.length]));
    const isLastFor = (stop: Group | Topic, count: number): boolean => {
      const left = (waiting.get(stop) ?? count) - 1;
      waiting.set(stop, left);
      return left === 0;
    };
    const ready = groups.filter((group) => waiting.get(group) === 0);
    for (const group of ready) {
      const { target } = group;
      this.onArrival.set(target, Math.max(this.at(target), this.through(group, reads.get(group) ?? [])));
      if (!isLastFor(target, target.targetOf.length)) continue;
      for (const reader of target.readers) {
        if (reads.get(reader)?.includes(target) && isLastFor(reader, 0)) ready.push(reader as (typeof groups)[number]);
      }
    }
  }

  at(topic: Topic): number {
    return this.onArrival.get(topic) ?? 0;
  }

  /** N retries are N + 1 deliveries. */
  through(group: Group, read: readonly Topic[]): number {
    return read.reduce((most, topic) => Math.max(most, this.at(topic)), 0) + (retriesOf(group) ?? 0) + 1;
  }
}

export const deadLetterChain = defineRule({
  id: "dead-letter-chain",
  severity: "warning",
  summary: "The reader of a dead-letter topic has a dead-letter topic too.",
  explanation: `A message that always fails gets all its retries again in each layer, and once more for each further reader. The vendor
advises against layers of dead-letter topics.

Let the reader of a dead-letter topic discard what it cannot handle, after logging it.`,
  examples: { bad: { after: example("topic: parked") }, good: { after: example("discard: read by on-call") } },
  *check({ after }) {
    const flow = Flow.of(after);
    const groups = groupsWithTargets(after);
    const links = groups.filter((group) => flow.deadLettersReadBy(group).length > 0 && !flow.mixedTopicsOf(group));
    const deliveries = new Deliveries(flow, links.length > 0 ? groups : []);
    for (const subject of links) {
      const read = flow.deadLettersReadBy(subject);
      const [worst = subject.target] = read.toSorted((a, b) => deliveries.at(b) - deliveries.at(a) || byName(a, b));
      const total = figure(deliveries.through(subject, read));
      yield {
        subject,
        at: TARGET_ARGUMENT,
        message: `${describe(subject)} reads the dead letters in ${describe(worst)}, and sends those that fail again to ${describe(subject.target)}; one bad message takes ${total} deliveries to get there`,
        help: helpToDiscard(subject, "let this group log and discard what it cannot handle"),
      };
    }
  },
});
