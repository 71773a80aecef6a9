import { cached } from "../support/collections";
import { defineRule } from "../model/rule";
import { neverRetries } from "../service/send-retry";
import type { Producer, Topic } from "../model/topology";
import { describe, named } from "../support/words";
import { sending } from "./support/examples";

function sendsAgain(producer: Producer): boolean {
  return producer.backsOff || (producer.retries !== 0 && !neverRetries(producer));
}

export const sendDuplicates = defineRule({
  id: "send-duplicates",
  severity: "note",
  summary: "Retried sends feed a group that is not declared idempotent.",
  explanation: `A send that timed out may have been stored, and its retry is then a second message. Only a business key shows that
the two are one.

Deduplicate in the consumer, and name the key in \`idempotencyKey\`.`,
  examples: { bad: sending("client: grpc-java"), good: sending("client: grpc-java", "idempotencyKey: orderId") },
  *check({ after }) {
    const getsRetriedSends = new Map<Topic, boolean>();
    for (const subject of after.groups) {
      if (subject.idempotencyKey || subject.instance.producers.length === 0) continue;
      if (!subject.topics) yield { subject, reason: "its topics are not declared" };
      const topics =
        subject.topics?.filter((topic) => cached(getsRetriedSends, topic, () => topic.producers.some(sendsAgain))) ??
        [];
      if (topics.length === 0) continue;
      yield {
        subject,
        message: `${describe(subject)} is not declared idempotent, but retried sends to ${named("topic", topics)} can deliver a message twice`,
        help: "make the consumer skip duplicates by a business key, such as an order id, and name that key in the group's idempotencyKey",
      };
    }
  },
});
