import { isDestroyed, type Resource } from "../model/resource";
import type { Loss } from "../model/rule";
import { isInstance, type Change, type Group, type Instance, type Topic } from "../model/topology";
import { known } from "../model/unknown";
import { groupBy } from "../support/collections";
import { isZero, valueAt, type ArgumentPath } from "../model/values";
import { destroyedMembers, resourcesOf, type Managed } from "./address-changes";
import { plainItems } from "./plain-items";

/** Marks the temporary topic of a rollout, whose deletion was agreed to with the replacement that it served. */
export const TEMPORARY_TOPIC_REMARK = "rocketmq_iac_rollout_stand_in";

export interface ResourceLoss extends Loss {
  readonly subject: Managed<Instance | Topic | Group>;
  /** False for a group that is deleted, and for the temporary topic of a rollout. */
  readonly isSerious: boolean;
}

/** The same text whatever the baseline, so an instance's id, which only some baselines know, is left out. */
function newValue({ after, stack }: Resource, path: ArgumentPath): string {
  const value = valueAt(after, path);
  if (isZero(value)) return "unset";
  const items = path[0] === "instance_id" ? undefined : plainItems(value, path, stack.secrets);
  return items?.join(" ") ?? `new ${path.at(-1)}`;
}

export function lossOf(subject: ResourceLoss["subject"], { after }: Change): ResourceLoss {
  const { resource } = subject;
  const keepsItsName = isInstance(subject) || after.subjectOf(resource)?.name === subject.name;
  if (resource.action === "replace" && keepsItsName) {
    const to = (resource.replacedBy ?? []).map((path) => newValue(resource, path)).join(", ") || "forced";
    return { subject, loss: "replacement", to, isSerious: true };
  }
  const isTemporary = resource.before?.remark === TEMPORARY_TOPIC_REMARK;
  return { subject, loss: "deletion", isSerious: subject.kind !== "group" && !isTemporary };
}

/** The instances that the change destroys, as they were before it. */
function destroyedInstances(change: Change): Managed<Instance>[] {
  return resourcesOf(change, isDestroyed).flatMap((resource) => {
    const subject = change.before.subjectOf(resource);
    return isInstance(subject) ? [{ ...subject, resource }] : [];
  });
}

/** What the change destroys. What goes with its instance is not listed again. */
export function resourceLossesOf(change: Change): ResourceLoss[] {
  const instances = destroyedInstances(change);
  const members = destroyedMembers(change);
  const lost = new Set(instances.map(({ identity }) => identity));
  const byInstance = groupBy(members, ({ instance }) => instance.identity);
  return [
    ...instances.map((subject) => ({ ...lossOf(subject, change), members: byInstance.get(subject.identity) ?? [] })),
    ...members.filter(({ instance }) => !lost.has(instance.identity)).map((subject) => lossOf(subject, change)),
  ];
}

export interface RetentionCut extends Loss {
  readonly subject: Instance;
  readonly fromHours: number;
}

/** The instances that stay, but keep messages for fewer hours. The service deletes the older ones. */
export function retentionCutsOf(change: Change): RetentionCut[] {
  return change.after.instances.flatMap((subject): RetentionCut[] => {
    if (subject.resource?.action !== "update") return [];
    const old = change.before.subjectOf(subject.resource);
    const fromHours = isInstance(old) ? known(old.retentionHours) : undefined;
    const toHours = known(subject.retentionHours);
    if (fromHours === undefined || toHours === undefined || toHours >= fromHours) return [];
    return [{ subject, loss: "retention", to: String(toHours), fromHours }];
  });
}
