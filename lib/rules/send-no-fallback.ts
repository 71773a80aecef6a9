import { defineRule } from "../model/rule";
import { describe } from "../support/words";
import { sending } from "./support/examples";

export const sendNoFallback = defineRule({
  id: "send-no-fallback",
  severity: "note",
  summary: "A producer declares nothing for when its last retry fails.",
  explanation: `Every attempt can fail, and the client then gives the message up. The vendor advises a fallback in the application,
such as an outbox table, or an error that the caller sees. Say which in \`fallback\`.`,
  examples: { bad: sending("client: grpc-java"), good: sending("client: grpc-java, fallback: outbox table") },
  *check({ after }) {
    for (const subject of after.producers) {
      if (subject.fallback) continue;
      yield {
        subject,
        message: `${describe(subject)} has no fallback, so a message is lost when its last retry fails`,
        help: "make the application store the message or fail the request, and describe that in the producer's fallback",
      };
    }
  },
});
