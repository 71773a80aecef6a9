import type { ResourceLoss } from "../../analysis/losses";
import type { Resource } from "../../model/resource";
import type { Change, Subject } from "../../model/topology";
import { shellWord } from "../../support/shell-word";

/** What a finding about a loss points at: the replacement, or else the instance, since a deleted block has no line. */
export function placeToShow({ subject }: ResourceLoss, { after }: Change): Subject | undefined {
  return after.subjectOf(subject.resource) ?? (subject.instance && after.instance(subject.instance.identity));
}

/** Undefined unless the resource is replaced only because it is tainted. */
export function helpToUntaint({ tainted, action, replacedBy, address }: Resource): string | undefined {
  if (!tainted || action !== "replace" || replacedBy?.length) return undefined;
  return `if it works, keep it with \`terraform untaint ${shellWord(address)}\``;
}
