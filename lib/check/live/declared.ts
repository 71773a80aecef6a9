import { NOTHING_DECLARED, type Declared } from "../../live/deployment";
import { ACCOUNT, ACL, GROUP, TOPIC, type ResourceType } from "../../model/resource-types";
import type { Change, Instance } from "../../model/topology";
import { isKnownName, nameOf } from "../../model/unknown";
import { stringOrUnknown, type Values } from "../../model/values";

/** The arguments that tell the resources of one instance apart. */
const NAME_ARGUMENTS: Partial<Record<ResourceType, readonly string[]>> = {
  [TOPIC]: ["topic_name"],
  [GROUP]: ["consumer_group_id"],
  [ACCOUNT]: ["username"],
  [ACL]: ["username", "resource_type", "resource_name"],
};

function nameIn(values: Values, type: ResourceType): string {
  return (NAME_ARGUMENTS[type] ?? []).map((argument) => nameOf(stringOrUnknown(values[argument]) ?? "")).join(":");
}

/** `TYPE NAME` for each resource on the instance, before or after the change. Sensitive names are not masked. */
function managedOn(instanceId: string, { stacks }: Change): Set<string> {
  const managed = new Set<string>();
  for (const { type, before, after } of stacks.flatMap((stack) => stack.resources)) {
    for (const values of [before, after]) {
      if (values?.instance_id === instanceId) managed.add(`${type} ${nameIn(values, type)}`);
    }
  }
  return managed;
}

/** An instance that is managed somewhere else is expected to have other teams' topics and groups. */
function shouldDeclareAll(instance: Instance, { stacks }: Change): boolean {
  const names = [...instance.topics.keys(), ...instance.groups.keys()];
  const isAllRead = stacks.every(({ blindSpots }) => blindSpots.length === 0);
  return instance.resource !== undefined && isAllRead && names.every(isKnownName);
}

/** What a change, made without the service, says about the instance with this id. */
export function declaredOn(instanceId: string, change: Change): Declared {
  const instance = change.after.instance(instanceId) ?? change.before.instance(instanceId);
  const secrets = new Set(change.stacks.flatMap((stack) => [...stack.secrets]));
  if (!instance) return { ...NOTHING_DECLARED, secrets };
  const managed = managedOn(instanceId, change);
  const isWhole = shouldDeclareAll(instance, change);
  return {
    hasInstance: true,
    manages: (type, name) => managed.has(`${type} ${name}`),
    lacks: (type, name) => {
      if (type === TOPIC) return isWhole && !instance.topics.get(name)?.exists;
      return type === GROUP && isWhole && !instance.groups.has(name);
    },
    secrets,
  };
}
