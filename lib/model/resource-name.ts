// How an approval or a waiver names its resource: by Terraform address, or as `[KIND:][INSTANCE/]NAME`.
import { unique } from "../support/collections";
import { logicalIdOf } from "./logical-id";
import { GROUP, INSTANCE, TOPIC } from "./resource-types";

const KINDS = ["instance", "topic", "group"] as const;
const ADDRESS = /^(?:module\.[^]*\.)?alicloud_\w+\.[^./[]+(?:\[[^]*\])?$/;

/** The path of keys that an instance has in its stack: `["mq"]`, or `["billing", "mq"]` inside a construct. */
export type InstanceKey = readonly string[];

export interface ResourceName {
  /** Undefined when the name leaves it open. */
  readonly kind: (typeof KINDS)[number] | undefined;
  /** The name without its kind. */
  readonly path: string;
}

export function isAddress(resource: string): boolean {
  return ADDRESS.test(resource);
}

export function parseResourceName(resource: string): ResourceName {
  const kind = KINDS.find((each) => resource.startsWith(`${each}:`));
  return { kind, path: kind ? resource.slice(kind.length + 1) : resource };
}

/** A name with no instance can be on any of the stack's instances. */
function memberKeys(path: string, instances: readonly InstanceKey[]): (readonly string[])[] {
  if (!path.includes("/")) return instances.map((key) => [...key, path]);
  const instance = instances.find((key) => path.slice(0, path.lastIndexOf("/")) === key.join("/"));
  return [instance ? [...instance, path.slice(path.lastIndexOf("/") + 1)] : path.split("/")];
}

/**
 * Every address that a name can stand for in what constructs and manifests write. It needs no state, so it also
 * gives addresses that were never used. `instances` are the ones that the stack declares or refers to.
 */
export function addressesNamedBy(resource: string, instances: readonly InstanceKey[]): string[] {
  if (isAddress(resource)) return [resource];
  const { kind, path } = parseResourceName(resource);
  const members = memberKeys(path, instances).map(logicalIdOf);
  const addresses = {
    instance: [`${INSTANCE}.${logicalIdOf(instances.find((key) => key.join("/") === path) ?? path.split("/"))}`],
    topic: members.map((id) => `${TOPIC}.${id}`),
    group: members.map((id) => `${GROUP}.${id}`),
  };
  return unique(kind ? addresses[kind] : Object.values(addresses).flat());
}
