import { RETRY_POLICY_FOR } from "../service/consumer-retry";
import { isCreated } from "../model/resource";
import { defineRule } from "../model/rule";
import { isUnknown } from "../model/unknown";
import { describe } from "../support/words";
import { manifest } from "./support/examples";

const POLICIES: readonly unknown[] = [...Object.values(RETRY_POLICY_FOR), "BackoffRetryPolicy"];

const example = (policy: string): string =>
  manifest(`
    consumerGroups:
      ledger:
        deliveryOrderType: Orderly
        retryPolicy: ${policy}
        deadLetter: { discard: rebuilt nightly }`);

export const retryPolicyMismatch = defineRule({
  id: "retry-policy-mismatch",
  severity: "warning",
  summary: "A group's retry policy does not go with its delivery order.",
  explanation: `The vendor's API pairs \`DefaultRetryPolicy\` with \`Concurrently\` and \`FixedRetryPolicy\` with \`Orderly\`, and requires
both arguments when a group is created. The provider accepts any mix, either left out, and a \`BackoffRetryPolicy\` that
the API does not list. How the service answers is not confirmed.`,
  examples: { bad: { after: example("DefaultRetryPolicy") }, good: { after: example("FixedRetryPolicy") } },
  *check({ after }) {
    for (const subject of after.groups) {
      const { deliveryOrder: order, retryPolicy: policy, resource } = subject;
      if (isUnknown(order) || isUnknown(policy)) {
        yield { subject, reason: "its delivery order or retry policy is not known before apply" };
      } else if (order === undefined || policy === undefined) {
        if (!isCreated(resource) || !resource?.after?.consume_retry_policy) continue;
        const message = `${describe(subject)} omits ${order ? "retry_policy" : "delivery_order_type"}, which the service's API requires`;
        yield {
          subject,
          message,
          help: "write Concurrently with DefaultRetryPolicy, or Orderly with FixedRetryPolicy",
        };
      } else if (
        (order === "Orderly" || order === "Concurrently") &&
        policy !== RETRY_POLICY_FOR[order] &&
        POLICIES.includes(policy)
      ) {
        const message = `${describe(subject)} pairs ${order} delivery with ${policy}, which the service may refuse or ignore`;
        yield { subject, at: "retry_policy", message, help: `use ${RETRY_POLICY_FOR[order]}` };
      }
    }
  },
});
