import type { Observation } from "./engine";
import { objectsOf, type ServiceObject } from "./objects";
import { destructionOf, Order } from "./order";

export const ORDER_RULES = ["deletion-order", "dead-letter-unordered", "duplicate-resource"] as const;

/** An order that the service needs between two calls, and whether the engine guarantees it. */
export interface Obligation {
  /** The rule that should fire when it is not met. */
  rule: (typeof ORDER_RULES)[number] | "address-changed";
  /** The topic, or the object that claims a name. */
  subject: ServiceObject;
  /** The group, or the object that holds the name. */
  other: ServiceObject;
  met: boolean;
}

export function obligationsOf(observation: Observation): Obligation[] {
  const order = new Order(observation.graph);
  const { before, after } = objectsOf(observation, order);
  const isRetargeted = ({ address, actions }: ServiceObject) =>
    actions.includes("update") && at(before, address)?.target !== at(after, address)?.target;

  const releasedFirst = before.filter(isDestroyed).flatMap((topic) =>
    before
      .filter((group) => names(group, topic))
      .map((group): Obligation => {
        const release = isDestroyed(group)
          ? destructionOf(group.address)
          : isRetargeted(group)
            ? group.address
            : undefined;
        const met = release !== undefined && order.guarantees(release, destructionOf(topic.address));
        return { rule: "deletion-order", subject: topic, other: group, met };
      }),
  );

  const createdFirst = after.filter(isCreated).flatMap((topic) =>
    after
      .filter((group) => names(group, topic) && (isCreated(group) || isRetargeted(group)))
      .map((group): Obligation => {
        const met = order.guarantees(topic.address, group.address);
        return { rule: "dead-letter-unordered", subject: topic, other: group, met };
      }),
  );

  const nameFreedFirst = after.filter(isCreated).flatMap((claimant) =>
    before
      .filter((holder) => sharesName(holder, claimant))
      .map((holder): Obligation => {
        const met = isDestroyed(holder) && order.guarantees(destructionOf(holder.address), claimant.address);
        const changesAddress = holder.address !== claimant.address && (isDestroyed(holder) || isForgotten(holder));
        return {
          rule: changesAddress ? "address-changed" : "duplicate-resource",
          subject: claimant,
          other: holder,
          met,
        };
      }),
  );

  return [...releasedFirst, ...createdFirst, ...nameFreedFirst];
}

const isCreated = (object: ServiceObject) => object.actions.includes("create");
const isDestroyed = (object: ServiceObject) => object.actions.includes("delete");
const isForgotten = (object: ServiceObject) => object.actions.includes("forget");

function at(objects: ServiceObject[], address: string): ServiceObject | undefined {
  return objects.find((object) => object.address === address);
}

function names(group: ServiceObject, topic: ServiceObject): boolean {
  return topic.kind === "topic" && group.instance === topic.instance && group.target === topic.name;
}

function sharesName(one: ServiceObject, other: ServiceObject): boolean {
  return one.kind === other.kind && one.instance === other.instance && one.name === other.name;
}
