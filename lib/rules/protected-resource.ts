import { refusalsOf, type Refusal } from "../analysis/refusals";
import type { ResourceLoss } from "../analysis/losses";
import { localAddress } from "../model/address";
import type { Stack } from "../model/resource";
import { defineRule, type Problem } from "../model/rule";
import type { Change, Subject } from "../model/topology";
import { describe } from "../support/words";
import { approvalHelp } from "./support/approval-help";
import { manifest } from "./support/examples";
import { helpToUntaint, placeToShow } from "./support/loss-help";

const withLegacy = (isDeclared: boolean, more = ""): string =>
  manifest(
    `
    topics:
      orders: {}${isDeclared ? "\n      legacy: {}" : ""}`,
    more,
  );

/** The one form that always leads the protection to the resource. */
function addressInItsModule({ address }: Subject): string {
  return localAddress(address);
}

function keyProblem(address: string, stack: Stack, change: Change): Problem {
  const subject: Subject = { kind: "stack", name: stack.name, address, stack };
  return {
    subject,
    message: `Terraform refuses this change: ${address} is protected, and the stack no longer declares it as it did`,
    help: `nothing in the cloud is deleted, but the protection must be released; ${approvalHelp([{ subject, loss: "deletion" }], change, addressInItsModule)}`,
  };
}

function explanationOf(cause: Refusal["cause"], loss: ResourceLoss, change: Change): { why: string; help: string } {
  if (cause === "own-flag")
    return { why: "its own lifecycle has prevent_destroy", help: "undo the change, or remove that prevent_destroy" };
  if (cause === "approval-used") {
    const help = "to replace it again, delete that approval and apply without this change; then approve again";
    return { why: "its approval was used for an earlier replacement", help };
  }
  const why = "it is protected, and no approval releases it";
  return { why, help: approvalHelp([loss], change, addressInItsModule) };
}

/** What Terraform refuses in a stack, and what to do about it. */
export function refusalProblems(stack: Stack, change: Change): Problem[] {
  return refusalsOf(stack, change).map(({ cause, address, loss }) => {
    if (!loss) return keyProblem(address, stack, change);
    const { subject } = loss;
    const { resource } = subject;
    const { why, help } = explanationOf(cause, loss, change);
    const untaint = helpToUntaint(resource);
    return {
      subject,
      shownAt: placeToShow(loss, change),
      message: `Terraform refuses to ${resource.action} ${describe(subject)}: ${why}`,
      help: untaint ? `it is tainted; ${untaint}; ${help}` : help,
    };
  });
}

export const protectedResource = defineRule({
  id: "protected-resource",
  severity: "error",
  needs: "change",
  yieldsTo: ["data-loss", "address-changed"],
  summary: "Terraform will refuse the plan, because it destroys something that has `prevent_destroy`.",
  explanation: `Constructs and manifests protect every instance and topic inside Terraform, and only an approval releases one. This
rule says so before Terraform does, when no other rule has stopped the change already:

- The loss is only waived, or \`data-loss\` is turned down.
- The approval does not lead to the resource's address, or it was used for an earlier replacement.
- A topic is dropped while its instance is replaced, or after its creation failed.
- The resource is tainted, or has a \`prevent_destroy\` of your own.

Waiving this rule does not change what Terraform does.`,
  examples: {
    bad: {
      before: withLegacy(true),
      after: withLegacy(false, "waivers:\n  - { rule: data-loss, resource: legacy, reason: drained in March }\n"),
    },
    good: {
      before: withLegacy(true),
      after: withLegacy(false, "approvals:\n  - { resource: legacy, loss: deletion, reason: drained in March }\n"),
    },
  },
  check(change) {
    // A plan that could be made was not refused, and a stack that is removed from its app is not planned.
    const predicted = change.stacks.filter(({ kind, isDestroyed }) => kind === "configuration" && !isDestroyed);
    return predicted.flatMap((stack) => refusalProblems(stack, change));
  },
});
