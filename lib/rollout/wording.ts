import { blockOf } from "../model/address";
import { isTopic, type Change } from "../model/topology";
import { describe, named, quote } from "../support/words";
import { moveAdvice } from "../rules/address-changed";
import { TEMPORARY_TOPIC_REMARK } from "../analysis/losses";
import type { Remedy } from "./remedies";

export const LAST_STEP = "Apply the wanted configuration";

/** The edit, to the wanted configuration, that a remedy stands for. */
export function editOf(remedy: Remedy): string {
  if (remedy.kind === "move")
    return `For ${describe(remedy.addressChange.subject)}, ${moveAdvice(remedy.addressChange)}`;
  const subject = `${describe(remedy.subject)} (${remedy.subject.address})`;
  switch (remedy.kind) {
    case "hold": {
      const leaving =
        remedy.groups.length > 0
          ? `, while it stops being the dead-letter topic of ${named("group", remedy.groups)}`
          : "";
      return `Keep ${subject} as it is deployed${leaving}.`;
    }
    case "detach":
      return `Keep managing ${subject}, with no dead-letter topic.`;
    case "stand-in":
      return `Add a temporary NORMAL topic ${quote(remedy.name)} with the remark ${TEMPORARY_TOPIC_REMARK}, and make it the dead-letter topic of ${named("group", remedy.groups)}.`;
    case "create-first":
      return `Set create_before_destroy on ${subject}.`;
    case "destroy-first":
      return `Take create_before_destroy off ${subject} and off what depends on it.`;
    case "depend":
      return `Add ${blockOf(remedy.on.address)} to the depends_on of ${subject}.`;
    case "drop":
      return `Leave out ${subject} and what refers to it; its consumers cannot connect until the next step.`;
  }
}

export function titleOf(remedies: readonly Remedy[], { after }: Change): string {
  const has = (kind: Remedy["kind"]): boolean => remedies.some((remedy) => remedy.kind === kind);
  const held = remedies.flatMap((remedy) => (remedy.kind === "hold" && isTopic(remedy.subject) ? [remedy] : []));
  if (has("stand-in")) return "Send dead letters to a temporary topic";
  if (held.length > 0 && held.every(({ subject }) => subject.resource.before?.remark === TEMPORARY_TOPIC_REMARK))
    return "Replace, and send dead letters back";
  if (held.length > 0) {
    const targeting = new Set(after.groups.filter(({ target }) => target).map(({ address }) => address));
    const isRetargeted = held.some(({ groups }) => groups.some(({ address }) => targeting.has(address)));
    return isRetargeted ? "Retarget the groups" : "Detach the groups";
  }
  if (has("drop")) return "Delete the groups whose delivery order changes";
  return has("move") ? "Move in the state" : "Apply in a fixed order";
}
