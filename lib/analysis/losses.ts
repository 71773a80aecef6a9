import { isDestroyed, type Resource } from "../model/resource";
import type { Loss } from "../model/rule";
import { isInstance, type Change, type Group, type Instance, type Topic } from "../model/topology";
import { isZero, valueAt, type ArgumentPath } from "../model/values";
import { plainItems } from "../rules/support/faults";
import { destroyedMembers, resourcesOf, type Managed } from "./address-changes";

/** Marks the temporary topic of a rollout, whose deletion was agreed to with the replacement that it served. */
export const TEMPORARY_TOPIC_REMARK = "rocketmq_iac_rollout_stand_in";

export interface ResourceLoss extends Loss {
  readonly subject: Managed<Instance | Topic | Group>;
  /** False when no message of a lasting topic goes with it. */
  readonly isSerious: boolean;
}

/** The same text whatever the baseline, so an instance's id, which only some baselines know, is left out. */
function newValue({ after, stack }: Resource, path: ArgumentPath): string {
  const value = valueAt(after, path);
  if (isZero(value)) return "unset";
  const items = path[0] === "instance_id" ? undefined : plainItems(value, path, stack.secrets);
  return items?.join(" ") ?? `new ${path.at(-1)}`;
}

function lossOf(subject: ResourceLoss["subject"], { after }: Change): ResourceLoss {
  const { resource } = subject;
  const isReplaced =
    resource.action === "replace" && (isInstance(subject) || after.subjectOf(resource)?.name === subject.name);
  if (!isReplaced)
    return {
      subject,
      loss: "deletion",
      isSerious: subject.kind !== "group" && resource.before?.remark !== TEMPORARY_TOPIC_REMARK,
    };
  const to = (resource.replacedBy ?? []).map((path) => newValue(resource, path)).join(", ") || "forced";
  return { subject, loss: "replacement", to, isSerious: true };
}

/** What the change destroys. What goes with its instance is not listed again. */
export function resourceLossesOf(change: Change): ResourceLoss[] {
  const instances = resourcesOf(change, isDestroyed).flatMap((resource) => {
    const subject = change.before.subjectOf(resource);
    return isInstance(subject) ? [{ ...subject, resource }] : [];
  });
  const lost = new Set(instances.map(({ identity }) => identity));
  const members = destroyedMembers(change).filter(({ instance }) => !lost.has(instance.identity));
  return [...instances, ...members].map((subject) => lossOf(subject, change));
}
