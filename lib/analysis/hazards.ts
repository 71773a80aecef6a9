import { areInSiblingModules } from "../model/address";
import { isDestroyed, type Resource } from "../model/resource";
import { isGroup, type Change, type Group, type Topic } from "../model/topology";
import { destroyedMembers, type Managed } from "./address-changes";

/** Why nothing guarantees that a group's policy is gone before its topic is. */
export type Hazard =
  | "still-named"
  | "forgotten"
  | "other-stack"
  | "no-dependency"
  | "updated-later"
  | "flag-not-shown"
  | "destroyed-later";

export interface Deletion {
  readonly topic: Managed<Topic>;
  /** The groups that may still name it when it is deleted. */
  readonly blockers: readonly { readonly group: Managed<Group>; readonly hazard: Hazard }[];
}

function hasOrderingDependency(from: Resource, to: Resource): boolean {
  return from.stack.references.hasRecorded(from, to) && !areInSiblingModules(from.address, to.address);
}

/** The old group goes before its instance is made anew, the new topic comes after that, and the old topic last. */
function isOrderedByInstance({ resource, instance }: Managed<Topic>, group: Resource, { after }: Change): boolean {
  const replaced = instance.resource;
  if (replaced?.action !== "replace" || replaced.stack !== group.stack) return false;
  const isGroupFirst =
    isDestroyed(group) && group.createBeforeDestroy === false && hasOrderingDependency(group, replaced);
  return (
    isGroupFirst && resource.createBeforeDestroy === true && after.subjectOf(resource)?.instance?.resource === replaced
  );
}

/** Terraform destroys a resource before it updates those that depended on it, unless the flag reverses that. */
function hazardOf(topic: Managed<Topic>, group: Resource, change: Change): Hazard | undefined {
  const { resource } = topic;
  if (group.action === "forget") return "forgotten";
  const later = change.after.subjectOf(group);
  if (!isDestroyed(group) && isGroup(later) && later.target?.name === topic.name) return "still-named";
  if (group.stack !== resource.stack) return "other-stack";
  if (!hasOrderingDependency(group, resource))
    return isOrderedByInstance(topic, group, change) ? undefined : "no-dependency";
  if (resource.createBeforeDestroy) return undefined;
  if (!isDestroyed(group)) return resource.createBeforeDestroy === undefined ? "flag-not-shown" : "updated-later";
  return group.action === "replace" && group.createBeforeDestroy ? "destroyed-later" : undefined;
}

/** Every topic that the change destroys, with what stands in its way. */
export function deletionsOf(change: Change): Deletion[] {
  return destroyedMembers(change).flatMap((topic) => {
    if (topic.kind !== "topic") return [];
    const groups = (topic.instance.topics.get(topic.name) ?? topic).targetOf as Managed<Group>[];
    const blockers = groups.flatMap((group) => {
      const hazard = hazardOf(topic, group.resource, change);
      return hazard ? [{ group, hazard }] : [];
    });
    return [{ topic, blockers }];
  });
}
