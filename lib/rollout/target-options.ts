import type { Managed } from "../analysis/address-changes";
import type { Judgement } from "../check/judge";
import type { Pair } from "../inputs/pairing";
import { blockOf, formatKey, keyOf, withoutKey } from "../model/address";
import type { Resource } from "../model/resource";
import { isGroup, type Change, type Group } from "../model/topology";
import { recordsOf, stringsOf } from "../model/values";
import { unique } from "../support/collections";
import { editsOfKind, type Edit } from "./edit";

const LEFT_ALONE_BY_TARGETS: readonly Edit["kind"][] = ["keep", "keep-reader", "keep-related"];

/** `-target` takes in all that a group depends on, so the group must no longer depend on the topic's own block. */
function canBeTargeted({ resource }: Managed<Group>, topic: Resource): boolean {
  if (resource.action === "keep" || resource.action === "forget") return false;
  const isOneOfSeveral = blockOf(topic.address) !== topic.address;
  return (
    resource.action === "delete" || isOneOfSeveral || resource.stack.references.dependsOn(resource, topic) !== true
  );
}

/** The topic that the group is to name, and the readers that are created with it. */
function newTargetOf({ resource }: Managed<Group>, { after }: Change): string[] {
  const wanted = after.subjectOf(resource);
  const target = isGroup(wanted) ? wanted.target : undefined;
  if (!target?.resource) return [];
  const newReaders = target.readers.filter((reader) => reader.resource?.action === "create");
  return [target.address, ...newReaders.map(({ address }) => address)];
}

/** A key of the topic's block that is safe to target: one that stays as it is, or else one that does not exist. */
function otherKeyOf({ address, stack }: Resource): string {
  const block = withoutKey(address);
  const unchanged = stack.resources.find((each) => each.action === "keep" && withoutKey(each.address) === block);
  return (
    unchanged?.address ?? block + formatKey(keyOf(address).startsWith('["') ? "no such key" : stack.resources.length)
  );
}

/** Terraform refuses a targeted plan that leaves out either end of a move, whatever the type of the resource. */
function pendingMoves({ after }: Pair): string[] {
  const changes = after.kind === "plan" ? recordsOf(after.plan.resource_changes) : [];
  return changes.flatMap((entry) => (entry.previous_address ? stringsOf([entry.previous_address, entry.address]) : []));
}

/** The addresses with which `-target` applies the step that the edits describe, if it can. */
export function targetsFor(edits: readonly Edit[], { change, pairs }: Judgement): string[] | undefined {
  if (edits.length === 0 || !edits.every(({ kind }) => LEFT_ALONE_BY_TARGETS.includes(kind))) return undefined;
  const kept = editsOfKind(edits, "keep");
  const targets = new Set<string>();
  for (const { subject, groups } of kept) {
    if (subject.kind !== "topic" || subject.resource.action !== "delete") return undefined;
    for (const group of groups) {
      if (group.stack !== subject.stack || !canBeTargeted(group, subject.resource)) return undefined;
      for (const address of [group.address, ...newTargetOf(group, change)]) targets.add(address);
    }
  }
  if (new Set(kept.map(({ subject }) => subject.stack)).size > 1) return undefined;
  // A block that a group depends on is applied whole, deletions and all, unless one of its keys is targeted.
  const targetedBlocks = new Set([...targets].map(blockOf));
  for (const { subject } of kept) {
    if (!keyOf(subject.address) || targetedBlocks.has(blockOf(subject.address))) continue;
    targetedBlocks.add(blockOf(subject.address));
    targets.add(otherKeyOf(subject.resource));
  }
  return unique([...targets, ...pairs.flatMap(pendingMoves)]).sort();
}
