import { capacityOf, memberCountsOf, sourceOf } from "../service/capacity";
import { CATALOGUE } from "../service/catalogue";
import { defineRule } from "../model/rule";
import { describe, figure } from "../support/words";
import { manifest } from "./support/examples";

const QUOTAS = [
  ["topics", "maxTopics"],
  ["groups", "maxGroups"],
] as const;

const example = (maxTopics: number): string =>
  manifest(`
    capacity: { maxTopics: ${maxTopics} }
    topics:
      orders: { deadLetterQueue: true }
      refunds: {}`);

export const quotaExceeded = defineRule({
  id: "quota-exceeded",
  severity: "warning",
  summary: "An instance has more topics or groups than its specification allows.",
  explanation: `The apply fails when it reaches the quota. Dead-letter topics and their readers count too.

Quotas come from an unofficial catalogue, which another source contradicts, unless the instance sets its \`capacity\`.`,
  examples: { bad: { after: example(2) }, good: { after: example(3) } },
  *check({ after }) {
    for (const subject of after.instances) {
      const counts = memberCountsOf(subject);
      const capacity = capacityOf(subject);
      for (const [things, quota] of QUOTAS) {
        const most = capacity[quota];
        if (counts[things] <= (most ?? CATALOGUE[0]?.[quota] ?? 0)) continue;
        yield most === undefined
          ? {
              subject,
              reason: `it has more ${things} than the smallest specification allows, and its own quota is not known`,
            }
          : {
              subject,
              message: `${describe(subject)} has ${figure(counts[things])} ${things}, but its quota is ${figure(most)} (${sourceOf(subject, quota)}), so the apply may fail halfway`,
              help: `use a larger specification or another instance; if your quota is higher, set it in capacity.${quota}`,
            };
      }
    }
  },
});
