// The three orders that the service demands. The apply graph says whether Terraform keeps them.
import type { Order } from "../model/apply-graph";
import { isCreated, isDestroyed, type Resource } from "../model/resource";
import { isGrant, isGroup, type Change, type Group, type Member, type Topic, type Topology } from "../model/topology";
import { known } from "../model/unknown";
import { indexBy } from "../support/collections";
import { destroyedMembers, type Managed } from "./address-changes";
import type { GroupWithTarget } from "./targets";

/** Why a group's policy may still name a topic when the topic is destroyed. */
export type BlockReason = "still-named" | "forgotten" | Exclude<Order, { answer: "yes" }>["reason"];

export interface Deletion {
  readonly topic: Managed<Topic>;
  /** The groups that may still name it when it is deleted. */
  readonly blockers: readonly { readonly group: Managed<Group>; readonly reason: BlockReason }[];
}

/** The first order: every policy that names a topic goes before the topic does. */
function blockReasonOf(group: Resource, topic: Managed<Topic>, { after, applyGraph }: Change): BlockReason | undefined {
  if (group.action === "forget") return "forgotten";
  const later = after.subjectOf(group);
  if (!isDestroyed(group) && isGroup(later) && later.target?.name === topic.name) return "still-named";
  const order = applyGraph.order(
    { operation: isDestroyed(group) ? "destroy" : "write", resource: group },
    { operation: "destroy", resource: topic.resource },
  );
  return order.answer === "yes" ? undefined : order.reason;
}

/** Every topic that the change destroys, with the groups that are in its way. */
export function deletionsOf(change: Change): Deletion[] {
  return destroyedMembers(change).flatMap((topic) => {
    if (topic.kind !== "topic") return [];
    const groups = (topic.instance.topics.get(topic.name) ?? topic).targetOf as Managed<Group>[];
    const blockers = groups.flatMap((group) => {
      const reason = blockReasonOf(group.resource, topic, change);
      return reason ? [{ group, reason }] : [];
    });
    return [{ topic, blockers }];
  });
}

/** The deletions that a group is in the way of. */
export function blockedDeletionsOf(change: Change): Deletion[] {
  return deletionsOf(change).filter(({ blockers }) => blockers.length > 0);
}

/** The second order: a new topic comes before a new policy that names it. Undefined when the change does not make both. */
function topicBeforePolicy({ resource, target }: GroupWithTarget, change: Change): Order | undefined {
  if (!resource || !target.resource || !isCreated(target.resource)) return undefined;
  const earlier = isCreated(resource) ? undefined : change.before.subjectOf(resource);
  if (isGroup(earlier) && earlier.target?.name === target.name) return undefined;
  return change.applyGraph.order({ operation: "write", resource: target.resource }, { operation: "write", resource });
}

/** Whether the apply may send the group's policy to the service before its topic exists. */
export function isRacing(group: GroupWithTarget, change: Change): boolean {
  const order = topicBeforePolicy(group, change);
  return order !== undefined && order.answer !== "yes";
}

/** What identifies a member in the service. For an ACL, that includes its account and its resource type. */
export function serviceKeyOf(member: Member): string {
  const { kind, instance, name, address } = member;
  const ofGrant = isGrant(member) ? [member.username, known(member.resourceType) ?? address] : [];
  return JSON.stringify([kind, instance.identity, name, ...ofGrant]);
}

/** The third order: a name is freed before it is taken. */
function isFreedFirst(holder: Resource, taker: Resource, { applyGraph }: Change): boolean {
  const order = applyGraph.order({ operation: "destroy", resource: holder }, { operation: "write", resource: taker });
  return order.answer === "yes";
}

/** Whether a replacement asks for its own name while the old object still has it. */
export function takesOwnName(member: Member, change: Change): boolean {
  const { resource } = member;
  if (resource?.action !== "replace") return false;
  const earlier = change.before.subjectOf(resource) as Member | undefined;
  if (!earlier || serviceKeyOf(earlier) !== serviceKeyOf(member)) return false;
  return !isFreedFirst(resource, resource, change);
}

/**
 * New accounts and ACLs that another address may delete after they are created. For a topic or a group a new address
 * is a loss in any order, which `address-changed` reports.
 */
export function accessTakenTooEarly(change: Change): { taker: Member; holder: Resource }[] {
  const accessOf = ({ accounts, grants }: Topology): Member[] => [...accounts, ...grants];
  const created = accessOf(change.after).filter(({ resource }) => isCreated(resource));
  const destroyed = created.length > 0 ? accessOf(change.before).filter(({ resource }) => isDestroyed(resource)) : [];
  const holders = indexBy(destroyed, serviceKeyOf);
  return created.flatMap((taker) => {
    const holder = holders.get(serviceKeyOf(taker))?.resource;
    const { resource } = taker;
    return holder && resource && holder !== resource && !isFreedFirst(holder, resource, change)
      ? { taker, holder }
      : [];
  });
}
