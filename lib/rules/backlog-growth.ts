import { Load } from "../service/capacity";
import { defineRule } from "../model/rule";
import { isUnknown } from "../model/unknown";
import { describe, figure } from "../support/words";
import { sending } from "./support/examples";

const HOUR = 3600;

export const backlogGrowth = defineRule({
  id: "backlog-growth",
  severity: "warning",
  summary: "A group reads more slowly than its topics fill at peak.",
  explanation: `The backlog grows for as long as the peak lasts. A large backlog is one of the two reasons for which the broker
throttles producers, and what is not read within the retention time is lost.

It compares the group's \`readRate\` with the \`peakRate\` of the producers of its topics.`,
  examples: {
    bad: sending("client: grpc-java, peakRate: 500", "readRate: 400"),
    good: sending("client: grpc-java, peakRate: 500", "readRate: 500"),
  },
  *check({ after }) {
    for (const instance of after.instances) {
      if (instance.producers.length === 0) continue;
      const load = new Load(instance);
      const hasUnknownRate = instance.producers.some(({ peakRate }) => isUnknown(peakRate));
      for (const subject of instance.groups.values()) {
        const { readRate, topics } = subject;
        if (readRate === undefined) continue;
        const filling = Math.round(load.deliveredTo(subject).messages * 100) / 100;
        if (!isUnknown(readRate) && filling > readRate) {
          yield {
            subject,
            at: "readRate",
            message: `${describe(subject)} reads ${figure(readRate)} messages a second while its topics receive ${figure(filling)}, so each hour of peak adds ${figure((filling - readRate) * HOUR)} to its backlog`,
            help: "add consumers, or lower the peak; a large backlog makes the broker throttle producers",
          };
        } else if (isUnknown(readRate) || !topics || hasUnknownRate) {
          yield { subject, reason: "its topics, its reading rate or a producer's peak is not known" };
        }
      }
    }
  },
});
