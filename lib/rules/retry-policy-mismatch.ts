import { RETRY_POLICY_FOR } from "../service/consumer-retry";
import { isCreated } from "../model/resource";
import { defineRule, type Problem, type Undecided } from "../model/rule";
import type { Group } from "../model/topology";
import { isUnknown } from "../model/unknown";
import { describe } from "../support/words";
import { manifest } from "./support/examples";
import { helpToSet } from "./support/snippets";

const POLICIES: readonly unknown[] = [...Object.values(RETRY_POLICY_FOR), "BackoffRetryPolicy"];

const example = (policy: string): string =>
  manifest(`
    consumerGroups:
      ledger:
        deliveryOrderType: Orderly
        retryPolicy: ${policy}
        deadLetter: { discard: rebuilt nightly }`);

function omissionOf(subject: Group, order: string | undefined, policy: string | undefined): Problem | undefined {
  const { resource } = subject;
  if (!isCreated(resource) || !resource?.after?.consume_retry_policy) return undefined;
  const meant = order === "Orderly" || (!order && policy === RETRY_POLICY_FOR.Orderly) ? "Orderly" : "Concurrently";
  return {
    subject,
    message: `${describe(subject)} omits ${order ? "retry_policy" : "delivery_order_type"}, which the service's API requires`,
    help: order
      ? helpToSet(subject, "set it in consume_retry_policy", { retry_policy: RETRY_POLICY_FOR[meant] })
      : helpToSet(subject, 'set it to "Orderly" for ordered messages, or else to "Concurrently"', {
          delivery_order_type: meant,
        }),
  };
}

function outcomeOf(subject: Group): Problem | Undecided | undefined {
  const { deliveryOrder: order, retryPolicy: policy } = subject;
  if (isUnknown(order) || isUnknown(policy)) {
    return { subject, reason: "its delivery order or retry policy is not known before apply" };
  }
  if (order === undefined || policy === undefined) return omissionOf(subject, order, policy);
  // `invalid-value` reports an order or a policy that does not exist.
  if ((order !== "Orderly" && order !== "Concurrently") || !POLICIES.includes(policy)) return undefined;
  if (policy === RETRY_POLICY_FOR[order]) return undefined;
  return {
    subject,
    at: "retry_policy",
    message: `${describe(subject)} pairs ${order} delivery with ${policy}, which the service may refuse or ignore`,
    help: helpToSet(subject, `use the policy for ${order} delivery`, { retry_policy: RETRY_POLICY_FOR[order] }),
  };
}

export const retryPolicyMismatch = defineRule({
  id: "retry-policy-mismatch",
  severity: "warning",
  summary: "A group's retry policy does not go with its delivery order.",
  explanation: `The vendor's API pairs \`DefaultRetryPolicy\` with \`Concurrently\` and \`FixedRetryPolicy\` with \`Orderly\`, and requires
both arguments when a group is created. The provider accepts any mix, either left out, and a \`BackoffRetryPolicy\` that
the API does not list. How the service answers is not confirmed.`,
  examples: { bad: { after: example("DefaultRetryPolicy") }, good: { after: example("FixedRetryPolicy") } },
  check: ({ after }) => after.groups.map(outcomeOf).filter((outcome) => outcome !== undefined),
});
