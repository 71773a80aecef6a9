import { keyOf } from "../model/address";
import { TOPIC } from "../model/resource-types";
import { defineRule } from "../model/rule";
import { describe, quote } from "../support/words";
import { terraform, topic } from "./support/examples";
import { canBeMoved, addressChangesOf, type AddressChange } from "../analysis/address-changes";

const deployed = terraform({ old: topic("orders") });
const renamed = (more?: object): string => terraform({ new: topic("orders") }, undefined, more);

export function moveAdvice(addressChange: AddressChange): string {
  const { subject, successor } = addressChange;
  const { address, stack } = subject.resource;
  if (canBeMoved(addressChange)) {
    const instead =
      successor.imported || subject.resource.action === "forget" ? ", in place of any removed and import blocks" : "";
    return `tell Terraform that it only moves, with movedFrom in props or this block${instead}:\nmoved {\n  from = ${address}\n  to   = ${successor.address}\n}`;
  }
  if (stack !== successor.stack) {
    return `hand it over: import it in stack ${quote(successor.stack.name)}, and forget it in stack ${quote(stack.name)} with:\nremoved {\n  from = ${address}\n  lifecycle { destroy = false }\n}`;
  }
  return /^\[\d/.test(keyOf(address))
    ? "a removed item shifts every later count index; first switch to for_each keyed by name, with a moved block from each index to its key"
    : "keep each name at the address that it has";
}

export const addressChanged = defineRule({
  id: "address-changed",
  severity: "error",
  needs: "change",
  summary: "One address deletes or forgets a name that another creates, or deletes one that another imports.",
  explanation: `To Terraform a new address is a new object, but to the service it is the same topic or group. The old address
deletes it, with its messages or offsets, and the new one races to create it again.

Add the \`moved\` block that the finding prints. Between stacks, forget it in one and import it in the other. Where a
\`count\` has shifted, no \`moved\` block is valid: use \`for_each\` with names as keys.`,
  examples: {
    bad: { before: deployed, after: renamed() },
    good: { before: deployed, after: renamed({ moved: [{ from: `${TOPIC}.old`, to: `${TOPIC}.new` }] }) },
  },
  *check(change) {
    for (const addressChange of addressChangesOf(change)) {
      const { subject, successor } = addressChange;
      const isForgotten = subject.resource.action === "forget";
      const harm = isForgotten
        ? "the name is still taken, so the apply fails"
        : `its ${subject.kind === "topic" ? "messages" : "offsets"} are lost, and the apply may fail`;
      const where = successor.stack === subject.stack ? "" : ` in stack ${quote(successor.stack.name)}`;
      yield {
        subject,
        shownAt: change.after.subjectOf(successor),
        message: `${describe(subject)} is ${isForgotten ? "forgotten" : "deleted"} at ${subject.address} and ${successor.imported ? "imported" : "created"} at ${successor.address}${where}; ${harm}`,
        help: moveAdvice(addressChange),
      };
    }
  },
});
