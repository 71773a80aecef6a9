import { only } from "../support/collections";
import { TARGET_PATH } from "../service/provider";
import { isTopic, type Group, type Topic, type Topology } from "../model/topology";

export const TARGET_ARGUMENT = "dead_letter_target_topic";

export type GroupWithTarget = Group & { readonly target: Topic };

export function groupsWithTargets({ groups }: Topology): GroupWithTarget[] {
  return groups.filter((group): group is GroupWithTarget => group.target !== undefined);
}

/** The topic resource from which the configuration takes the group's target, and by which attribute. */
export function referencedTopic(
  { resource }: Group,
  topology: Topology,
): { topic: Topic; attribute?: string } | undefined {
  const reference = resource && only(resource.stack.references.resourcesAt(resource, TARGET_PATH));
  const topic = topology.subjectOf(reference?.resource);
  return isTopic(topic) ? { topic, attribute: reference?.attribute } : undefined;
}

/** The topic of another instance that the group refers to, when its own instance has none of that name. */
export function targetOnOtherInstance(group: GroupWithTarget, topology: Topology): Topic | undefined {
  const topic = group.target.exists ? undefined : referencedTopic(group, topology)?.topic;
  return topic && topic.instance !== group.instance && topic.name === group.target.name ? topic : undefined;
}
