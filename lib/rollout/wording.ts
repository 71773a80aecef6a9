import { TEMPORARY_TOPIC_REMARK } from "../analysis/losses";
import { moduleOf } from "../model/address";
import { ALARM } from "../model/resource-types";
import { isTopic, type Change, type Subject } from "../model/topology";
import { moveAdvice } from "../rules/support/move-help";
import { unique } from "../support/collections";
import { describe, named, quote } from "../support/words";
import { editsOfKind, type Edit, type TemporaryTopicEdit } from "./edit";
import { isTemporary } from "./temporary-topics";
import { dependencyBetween } from "./editors/stack-editor";

export const LAST_STEP = "Apply the wanted configuration";
export const REPLACE_STEP = "Replace, and send dead letters back";

function withAddress(subject: Subject): string {
  return `${describe(subject)} (${subject.address})`;
}

/** A module may have no variable for a remark. So a temporary topic in a module has none, and needs its own approval. */
function describeTemporaryTopic({ subject, name, readerName, groups }: TemporaryTopicEdit, isByHand: boolean): string {
  const use = `and a group ${quote(readerName)} to read it. Make it the dead-letter topic of ${named("group", groups)}.`;
  return isByHand && moduleOf(subject.address)
    ? `Add a temporary NORMAL topic ${quote(name)}, ${use} Approve its deletion for the last step.`
    : `Add a temporary NORMAL topic ${quote(name)} with the remark ${TEMPORARY_TOPIC_REMARK}, ${use}`;
}

function describeDependency(from: string, to: string): string {
  const { block, dependency } = dependencyBetween(from, to);
  return `Add ${dependency} to the depends_on of ${block}.`;
}

/** The edit as a sentence that says what to do to the wanted configuration. */
function describeEdit(edit: Edit, isByHand: boolean): string {
  switch (edit.kind) {
    case "move":
      return `For ${describe(edit.addressChange.subject)}, ${moveAdvice(edit.addressChange)}`;
    case "keep":
      return edit.groups.length === 0
        ? `Keep ${withAddress(edit.subject)} as it is deployed.`
        : `Keep ${withAddress(edit.subject)} as it is deployed, while it stops being the dead-letter topic of ${named("group", edit.groups)}.`;
    case "keep-reader":
      return edit.subject.topics
        ? `Keep ${withAddress(edit.subject)} reading ${describe(edit.topic)}.`
        : `Keep ${withAddress(edit.subject)}, which may read ${describe(edit.topic)}.`;
    case "keep-related":
      return `Keep the ${edit.resource.type === ALARM ? "alarm" : "ACL"} ${edit.resource.address}.`;
    case "detach":
      return `Keep managing ${withAddress(edit.subject)}, with no dead-letter topic.`;
    case "temporary-topic":
      return describeTemporaryTopic(edit, isByHand);
    case "create-first":
      return `Set create_before_destroy on ${withAddress(edit.subject)}.`;
    case "destroy-first":
      return `Take create_before_destroy off ${withAddress(edit.subject)} and off what depends on it.`;
    case "add-dependency":
      return describeDependency(edit.subject.address, edit.on.address);
  }
}

export function titleOf(edits: readonly Edit[], { after }: Change): string {
  const keptTopics = editsOfKind(edits, "keep").filter(({ subject }) => isTopic(subject));
  if (editsOfKind(edits, "temporary-topic").length > 0) return "Send dead letters to a temporary topic";
  if (keptTopics.length === 0)
    return editsOfKind(edits, "move").length > 0 ? "Move in the state" : "Apply in a fixed order";
  if (keptTopics.every(({ subject }) => isTemporary(subject))) return REPLACE_STEP;
  const withTarget = new Set(after.groups.filter(({ target }) => target).map(({ address }) => address));
  const isRetargeted = keptTopics.some(({ groups }) => groups.some(({ address }) => withTarget.has(address)));
  return isRetargeted ? "Retarget the groups" : "Detach the groups";
}

/** Each sentence once: the keys of one block need the same edit. */
export function describeEdits(edits: readonly Edit[], { isByHand = false } = {}): string[] {
  return unique(edits.map((edit) => describeEdit(edit, isByHand)));
}

/** The diff stays as it is, so that all of the output can be piped to `git apply`. */
export function describePatch(patch: string): string {
  return [
    "This diff makes step 1. Save it, and run `git apply` on it at the top of the repository:\n",
    patch,
    "Deploy that, and undo it with `git apply -R`. Then the next run gives the steps that are left.",
  ].join("\n");
}
