import { areInSiblingModules } from "../../model/address";
import { isDestroyed, type Resource } from "../../model/resource";
import { isGroup, type Change, type Group, type Topic } from "../../model/topology";
import { destroyedMembers, type Managed } from "./readdressing";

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

/** Terraform destroys a resource before it updates those that depended on it, unless the flag reverses that. */
function hazardOf(topic: Managed<Topic>, group: Resource, change: Change): Hazard | undefined {
  const { resource } = topic;
  if (group.action === "forget") return "forgotten";
  const later = change.after.subjectOf(group);
  if (!isDestroyed(group) && isGroup(later) && later.target?.name === topic.name) return "still-named";
  if (group.stack !== resource.stack) return "other-stack";
  if (!group.stack.wiring.hasRecorded(group, resource) || areInSiblingModules(group.address, resource.address)) {
    return "no-dependency";
  }
  if (resource.destroyedLast) return undefined;
  if (!isDestroyed(group)) return resource.destroyedLast === undefined ? "flag-not-shown" : "updated-later";
  return group.action === "replace" && group.destroyedLast ? "destroyed-later" : undefined;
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
