import { TOPIC } from "../model/resource-types";
import { defineRule } from "../model/rule";
import { describe, quote } from "../support/words";
import { terraform, topic } from "./support/examples";
import { addressChangesOf } from "../analysis/address-changes";
import { moveAdvice } from "./support/move-help";

const deployed = terraform({ old: topic("orders") });
const renamed = (more?: object): string => terraform({ new: topic("orders") }, undefined, more);

export const addressChanged = defineRule({
  id: "address-changed",
  severity: "error",
  needs: "change",
  summary: "A topic or group gets a new Terraform address, and Terraform is not told that it only moves.",
  explanation: `To Terraform a new address is a new object, but to the service it is the same topic or group. The old address
deletes it, with its messages or offsets, while the new one tries to create it again.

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
