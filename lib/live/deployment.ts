import { formatKey } from "../model/address";
import { hasFailed, type LiveInstance } from "../model/live";
import { ACCOUNT, ACL, GROUP, INSTANCE, TOPIC, type ResourceType } from "../model/resource-types";
import type { Values } from "../model/values";
import type { Deployed, Deployment } from "../terraform/state/state";
import { accountAttributes, aclAttributes, groupAttributes, instanceAttributes, topicAttributes } from "./attributes";
import type { Snapshot } from "./read-instance";

/** What the other inputs say about the instance that was read. */
export interface Declared {
  /** Whether any of them manages the instance, or has something on it. */
  readonly hasInstance: boolean;
  /** Whether one of them has this resource. */
  manages(type: ResourceType, name: string): boolean;
  /** Whether they should declare it and do not. */
  lacks(type: ResourceType, name: string): boolean;
  readonly secrets: ReadonlySet<string>;
}

export const NOTHING_DECLARED: Declared = {
  hasInstance: false,
  manages: () => false,
  lacks: () => false,
  secrets: new Set(),
};

interface Member {
  readonly type: ResourceType;
  readonly name: string;
  readonly values: Values;
}

function membersOf({ topics, groups, access }: Snapshot): Member[] {
  const { accounts = [], acls = [] } = access && !hasFailed(access) ? access : {};
  const listed = <Item extends { name: string }>(
    type: ResourceType,
    items: readonly Item[],
    attributesOf: (item: Item) => Values,
  ): Member[] => items.map((item) => ({ type, name: item.name, values: attributesOf(item) }));
  return [
    ...listed(TOPIC, topics, topicAttributes),
    ...listed(GROUP, groups, groupAttributes),
    ...listed(ACCOUNT, accounts, accountAttributes),
    ...listed(ACL, acls, aclAttributes),
  ];
}

function liveInstanceOf(snapshot: Snapshot, undeclared: ReadonlySet<string>): LiveInstance {
  const { location, instance, topics, groups, access } = snapshot;
  return {
    id: location.id,
    retentionHours: instance.productInfo?.messageRetentionTime || undefined,
    maxTopics: instance.instanceQuotas?.find(({ quotaName }) => quotaName === "TOPIC_COUNT")?.totalCount || undefined,
    topics: topics.map(({ name, messageType }) => ({ name, messageType })),
    groups: groups.map(({ name, policy, topics: subscribed, backlogs }) => ({
      name,
      policy,
      topics: subscribed,
      backlogs,
    })),
    accessFailure: hasFailed(access) ? access : undefined,
    undeclared,
  };
}

function deployed(type: ResourceType, address: string, values: Values): Deployed {
  return { type, address, values, dependencies: () => ({ nodes: [] }) };
}

/** What the service has and no other input does, as if it were the state of another team. */
export function deploymentOf(snapshot: Snapshot, declared: Declared = NOTHING_DECLARED): Deployment {
  const { id } = snapshot.location;
  const objects = declared.hasInstance ? [] : [deployed(INSTANCE, `${INSTANCE}.${id}`, instanceAttributes(snapshot))];
  const undeclared = new Set<string>();
  for (const { type, name, values } of membersOf(snapshot)) {
    if (declared.manages(type, name)) continue;
    const isSecret = name.split(":").some((part) => declared.secrets.has(part));
    const address = `${type}.live${formatKey(isSecret ? objects.length : name)}`;
    objects.push(deployed(type, address, { ...values, instance_id: id }));
    if (declared.lacks(type, name)) undeclared.add(address);
  }
  return { evidence: "state", objects, secrets: declared.secrets, live: liveInstanceOf(snapshot, undeclared) };
}
