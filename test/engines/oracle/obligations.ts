import type { ServiceObject } from "./objects";
import { destructionOf, type Order } from "./order";

export const ORDER_RULES = [
  "deletion-order",
  "dead-letter-unordered",
  "dead-letter-topic-missing",
  "duplicate-resource",
] as const;

/** An order that the service needs between two calls, and whether the engine guarantees it. */
export interface Obligation {
  /** The rule that should fire when it is not met. */
  rule: (typeof ORDER_RULES)[number] | "address-changed";
  /** The topic, the object that takes a name, or the group whose target is missing. */
  subject: ServiceObject;
  /** The group, or the object that holds the name. */
  other: ServiceObject;
  met: boolean;
}

export function obligationsOf(before: ServiceObject[], after: ServiceObject[], order: Order): Obligation[] {
  const isRetargeted = ({ address, actions }: ServiceObject) =>
    actions.includes("update") && at(before, address)?.target !== at(after, address)?.target;

  const stepThatReleases = (group: ServiceObject) => {
    if (isDestroyed(group)) return destructionOf(group.address);
    return isRetargeted(group) ? group.address : undefined;
  };

  const releasedFirst = before.filter(isDestroyed).flatMap((topic) =>
    before
      .filter((group) => names(group, topic))
      .map((group): Obligation => {
        const release = stepThatReleases(group);
        const met = release !== undefined && order.guarantees(release, destructionOf(topic.address));
        return { rule: "deletion-order", subject: topic, other: group, met };
      }),
  );

  const newPolicies = after.filter((group) => group.target && (isCreated(group) || isRetargeted(group)));

  const remaining = [...after, ...before.filter((object) => !isDestroyed(object))];
  const missingTargets = newPolicies
    .filter((group) => !remaining.some((topic) => names(group, topic)))
    .map((group): Obligation => ({ rule: "dead-letter-topic-missing", subject: group, other: group, met: false }));

  const createdFirst = after.filter(isCreated).flatMap((topic) =>
    newPolicies
      .filter((group) => names(group, topic))
      .map((group): Obligation => {
        const met = order.guarantees(topic.address, group.address);
        return { rule: "dead-letter-unordered", subject: topic, other: group, met };
      }),
  );

  const nameFreedFirst = after.filter(isCreated).flatMap((newcomer) =>
    before
      .filter((holder) => sharesName(holder, newcomer))
      .map((holder): Obligation => {
        const met = isDestroyed(holder) && order.guarantees(destructionOf(holder.address), newcomer.address);
        const changesAddress = holder.address !== newcomer.address && (isDestroyed(holder) || isForgotten(holder));
        return {
          rule: changesAddress ? "address-changed" : "duplicate-resource",
          subject: newcomer,
          other: holder,
          met,
        };
      }),
  );

  return [...releasedFirst, ...missingTargets, ...createdFirst, ...nameFreedFirst];
}

export const describeObligation = ({ rule, subject, other }: Obligation) =>
  `${rule}: ${subject.address} and ${other.address}`;

const isCreated = (object: ServiceObject) => object.actions.includes("create");
export const isDestroyed = (object: ServiceObject) => object.actions.includes("delete");
export const isForgotten = (object: ServiceObject) => object.actions.includes("forget");

function at(objects: ServiceObject[], address: string): ServiceObject | undefined {
  return objects.find((object) => object.address === address);
}

function names(group: ServiceObject, topic: ServiceObject): boolean {
  return topic.kind === "topic" && group.instance === topic.instance && group.target === topic.name;
}

function sharesName(one: ServiceObject, other: ServiceObject): boolean {
  return one.kind === other.kind && one.instance === other.instance && one.name === other.name;
}
