import { defineRule } from "../model/rule";
import { backsOffOnThrottling, sendSettingsOf } from "../service/send-retry";
import type { Producer } from "../model/topology";
import { describe } from "../support/words";
import { sending } from "./support/examples";

function gapOf(producer: Producer): string | undefined {
  const { client } = producer;
  if (client && !backsOffOnThrottling(client)) {
    return client === "remoting"
      ? "its Remoting client does not retry code 215, `messages flow control`"
      : "its Node.js client retries TOO_MANY_REQUESTS with almost no wait";
  }
  return sendSettingsOf(producer)?.retries === 0 ? "its client makes no retry" : undefined;
}

export const sendThrottlingUnhandled = defineRule({
  id: "send-throttling-unhandled",
  severity: "warning",
  summary: "The client does not back off on throttling, and the application does not either.",
  explanation: `The broker throttles under storage pressure and under backlog. The Apache Remoting producer does not retry code 215,
and the Node.js client rounds the server's waits down to almost nothing. Sends then fail at once, or add to the load.

Catch the error and wait before sending again, then declare \`backsOff\`.`,
  examples: { bad: sending("client: remoting"), good: sending("client: remoting, backsOff: true") },
  *check({ after }) {
    for (const subject of after.producers) {
      if (subject.backsOff) continue;
      if (!subject.client) yield { subject, reason: "its client is not known before apply" };
      const gap = gapOf(subject);
      if (!gap) continue;
      yield {
        subject,
        at: "client",
        message: `${describe(subject)} loses its sends as soon as the broker throttles: ${gap}`,
        help: "make the application wait before it sends again, and then set backsOff: true on the producer",
      };
    }
  },
});
