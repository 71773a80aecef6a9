import { defineRule } from "../model/rule";
import {
  attemptTime,
  mostRetriesWithin,
  sendSettingsOf,
  SERVER_RETRIES,
  totalWait,
  type SendSettings,
  worstBlockingTime,
} from "../service/send-retry";
import { isUnknown } from "../model/unknown";
import { counted, describe, duration } from "../support/words";
import { sending } from "./support/examples";

function helpToMeetDeadline(deadlineMs: number, settings: SendSettings): string {
  const otherWays = "shorten timeoutMs, or send asynchronously";
  const retries = mostRetriesWithin(deadlineMs, settings);
  if (retries !== undefined) return `allow at most ${counted(retries, "retry", "retries")}, ${otherWays}`;
  if (settings.client !== "grpc-go") return otherWays;
  return `${otherWays}; a lower retry count does not help, since the server tells the Go client to make ${SERVER_RETRIES}`;
}

export const sendDeadline = defineRule({
  id: "send-deadline",
  severity: "error",
  summary: "A synchronous send can block for longer than its declared deadline.",
  explanation: `The caller is blocked through every attempt and every wait, just when the broker is overloaded.

| Client | Longest block |
| --- | --- |
| Java and Go | (retries + 1) × timeout + waits of 1.6 s, 2.56 s and so on. Go makes at least 2 retries, as the server tells it to |
| Node.js | (retries + 1) × timeout + a few milliseconds |
| Remoting | one timeout, which all attempts share |
| \`documented\` | retries × timeout + the vendor's longest backoff |

\`rocketmq-iac budget\` shows it attempt by attempt.`,
  examples: {
    bad: sending("client: grpc-java, retries: 2, deadlineMs: 10000"),
    good: sending("client: grpc-java, retries: 1, deadlineMs: 10000"),
  },
  *check({ after }) {
    for (const subject of after.producers) {
      const { deadlineMs, isSynchronous } = subject;
      if (deadlineMs === undefined || isSynchronous === false) continue;
      const settings = sendSettingsOf(subject);
      if (!settings || isUnknown(deadlineMs) || !isSynchronous) {
        yield { subject, reason: "its client, mode, retries, timeout or deadline is not known before apply" };
        continue;
      }
      if (worstBlockingTime(settings) <= deadlineMs) continue;
      const backoff = totalWait(settings.retries, settings.client).most;
      const parts =
        backoff > 0 ? ` (${duration(attemptTime(settings))} of attempts and ${duration(backoff)} of backoff)` : "";
      yield {
        subject,
        at: "deadlineMs",
        message: `${describe(subject)} can block its caller for ${duration(worstBlockingTime(settings))}${parts}, past its deadline of ${duration(deadlineMs)}`,
        help: helpToMeetDeadline(deadlineMs, settings),
      };
    }
  },
});
