import { DELIVERY_ORDERS } from "../service/provider";
import { defineRule } from "../model/rule";
import type { Change, Group } from "../model/topology";
import { isUnknown, nameOf } from "../model/unknown";
import { stringOrUnknown } from "../model/values";
import { describe } from "../support/words";
import { manifest } from "./support/examples";
import { helpToSet } from "./support/snippets";

const example = (name: string, order: string): string =>
  manifest(`
    consumerGroups:
      ${name}: { deliveryOrderType: ${order}, deadLetter: { discard: rebuilt nightly } }`);

/** The order that a group has now, if the change keeps the group and asks for a different one. */
function formerOrder({ resource, deliveryOrder }: Group): string | undefined {
  if (resource?.action !== "keep" && resource?.action !== "update") return undefined;
  const order = stringOrUnknown(resource.before?.delivery_order_type);
  return order && deliveryOrder && nameOf(order) !== nameOf(deliveryOrder) ? nameOf(order) : undefined;
}

function reorderedGroups({ after }: Change): Group[] {
  const isOrder = (order: unknown): boolean => DELIVERY_ORDERS.includes(order as never);
  return after.groups.filter((group) => isOrder(formerOrder(group)) && isOrder(group.deliveryOrder));
}

export const deliveryOrderChanged = defineRule({
  id: "delivery-order-changed",
  severity: "error",
  needs: "change",
  summary: "A group's delivery order changes, which the service cannot do in place.",
  explanation: `The provider plans an update, but the vendor's API says that the order cannot be modified. Whether the service
refuses or silently ignores it is not known; either way the group keeps its old order.

Create a group with a new name, move the consumers over, then delete the old one. Constructs and manifests choose
\`Orderly\` when a group reads a FIFO topic, so adding one can cause this: set \`deliveryOrderType\` to keep the order.`,
  examples: {
    bad: { before: example("ledger", "Concurrently"), after: example("ledger", "Orderly") },
    good: { before: example("ledger", "Concurrently"), after: example("ledger-v2", "Orderly") },
  },
  *check(change) {
    for (const subject of reorderedGroups(change)) {
      yield {
        subject,
        at: "delivery_order_type",
        message: `${describe(subject)} changes from ${formerOrder(subject)} to ${subject.deliveryOrder as string} delivery, which the service cannot do in place`,
        help: helpToSet(subject, "create a group with a new name and move the consumers to it, or keep the order", {
          delivery_order_type: formerOrder(subject) ?? "",
        }),
      };
    }
    for (const subject of change.after.groups) {
      if (isUnknown(subject.deliveryOrder) && formerOrder(subject))
        yield { subject, reason: "its delivery order is not known before apply" };
    }
  },
});
