import { RETRY_COUNT_PATH } from "../service/provider";
import { isCreated } from "../model/resource";
import { defineRule } from "../model/rule";
import { describe } from "../support/words";
import { group, terraform } from "./support/examples";
import { DEFAULTS } from "../model/traits";
import { helpToSet } from "./support/snippets";

const example = (retries: number | undefined): string =>
  terraform(undefined, { billing: group("billing", { max_retry_times: retries }) });

export const retryCountOmitted = defineRule({
  id: "retry-count-omitted",
  severity: "warning",
  needs: "configuration",
  summary: "`max_retry_times` is absent, which the provider sends as 0.",
  explanation: `The console's default is 16, but the provider sends 0 for an omitted number. One failure then dead-letters or
discards the message.

Write the count, even if it is 0. A state cannot show the omission, since it records the 0.`,
  examples: { bad: { after: example(undefined) }, good: { after: example(0) } },
  *check({ after }) {
    for (const subject of after.groups) {
      const { resource, maxRetryTimes } = subject;
      if (!resource?.after?.consume_retry_policy || resource.isFromStateOnly || maxRetryTimes) continue;
      // Once deployed, an omitted count reads back as 0, and only the configuration tells the two apart.
      const isOmitted =
        !isCreated(resource) && resource.stack.references.isWritten(resource, RETRY_COUNT_PATH) === false;
      if (maxRetryTimes === 0 && !isOmitted) continue;
      yield {
        subject,
        at: "consume_retry_policy",
        message: `${describe(subject)} omits max_retry_times, so the provider sends 0 and a failed message is never retried`,
        help: helpToSet(subject, "set it in consume_retry_policy, for example to the console's default", {
          max_retry_times: DEFAULTS.maxRetryTimes,
        }),
      };
    }
  },
});
