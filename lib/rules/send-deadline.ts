import { defineRule } from "../model/rule";
import {
  attemptTime,
  longestBackoff,
  mostRetriesWithin,
  sendSettingsOf,
  worstBlockingTime,
} from "../service/send-retry";
import { isUnknown } from "../model/unknown";
import { counted, describe, duration } from "../support/words";
import { sending } from "./support/examples";

export const sendDeadline = defineRule({
  id: "send-deadline",
  severity: "error",
  summary: "A synchronous send can block for longer than its declared deadline.",
  explanation: `The caller is blocked through every attempt and every wait, just when the broker is overloaded.

| Client | Longest block |
| --- | --- |
| gRPC | (retries + 1) × timeout + the vendor's longest backoff |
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
      const backoff = longestBackoff(settings);
      const retries = mostRetriesWithin(deadlineMs, settings);
      const parts =
        backoff > 0 ? ` (${duration(attemptTime(settings))} of attempts and ${duration(backoff)} of backoff)` : "";
      yield {
        subject,
        at: "deadlineMs",
        message: `${describe(subject)} can block its caller for ${duration(worstBlockingTime(settings))}${parts}, past its deadline of ${duration(deadlineMs)}`,
        help: `${retries === undefined ? "" : `allow at most ${counted(retries, "retry", "retries")}, `}shorten timeoutMs, or send asynchronously`,
      };
    }
  },
});
