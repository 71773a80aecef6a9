import { languageOfStack } from "../../analysis/language";
import { resourceNamesOf } from "../../analysis/resource-names";
import type { Loss } from "../../model/rule";
import type { Change, Subject } from "../../model/topology";
import { quote } from "../../support/words";
import { literal, SAY_WHY } from "./snippets";

const REASON = literal(SAY_WHY);

function asYaml({ loss, to, unread }: Loss, resource: string, stack?: string): string {
  const fields = [`resource: ${literal(resource)}`, `loss: ${loss}`];
  if (stack !== undefined) fields.unshift(`stack: ${literal(stack)}`);
  if (to !== undefined) fields.push(`to: ${literal(to)}`);
  if (unread) fields.push("unread: true");
  return `  - { ${fields.join(", ")}, reason: ${REASON} }`;
}

function asTypeScript({ loss, to, unread }: Loss, resource: string): string {
  const reason = unread ? `${REASON}, { unread: true }` : REASON;
  switch (loss) {
    case "deletion":
      return `approveDeletion(stack, ${literal(resource)}, ${reason});`;
    case "replacement":
      return `approveReplacement(stack, ${literal(resource)}, ${literal(to ?? "")}, ${reason});`;
    case "retention":
      return `approveShorterRetention(stack, ${literal(resource)}, ${to}, ${reason});`;
  }
}

/** The approval of some losses of one stack, ready to paste. It holds for that stack only. */
export function approvalHelp(
  losses: readonly Loss[],
  change: Change,
  nameOf = (subject: Subject): string => resourceNamesOf(change).exactNameOf(subject),
): string {
  const stack = losses[0]?.subject.stack;
  const name = stack?.name ?? "";
  const lines = (write: (loss: Loss, resource: string) => string): string =>
    losses.map((loss) => write(loss, nameOf(loss.subject))).join("\n");
  // A destroy does not read the stack's own approvals, and a removed stack has no source left.
  const language = stack?.isDestroyed ? undefined : languageOfStack(stack);
  if (language === "constructs")
    return `if the loss is intended, add to the stack ${quote(name)}:\n${lines(asTypeScript)}`;
  if (language === "manifest")
    return `if the loss is intended, add to the manifest of ${quote(name)}:\napprovals:\n${lines(asYaml)}`;
  const flag = stack?.isDestroyed && !losses.some(({ unread }) => unread) ? "pass --allow-destroy, or " : "";
  const entries = lines((loss, resource) => asYaml(loss, resource, name));
  return `if the loss is intended, ${flag}add to .rocketmq-iac.yaml:\napprovals:\n${entries}`;
}
