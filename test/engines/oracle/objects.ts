import type { Observation } from "../observe";
import { RESOURCE_TYPES, type Kind } from "../scenario/layout";
import { destructionOf, type Order } from "./order";
import type { Json } from "../scenario/module-writer";

/** An instance, a topic or a group as the service sees it, before or after the apply. */
export interface ServiceObject {
  kind: Kind;
  /** After moves. */
  address: string;
  /** Before moves. */
  formerAddress: string;
  instance: string;
  name: string;
  target: string | undefined;
  /** The planned actions at this address that the apply carries out. */
  actions: string[];
}

/** Values come from the states on either side of a real apply, so none is unknown. */
export function objectsOf({ stateBefore, plan, stateAfter }: Observation, order: Order) {
  // With -target, the apply can leave out steps that its own plan shows.
  const changes: Json[] = (plan.resource_changes ?? []).map((each: Json) => {
    const isApplied = (action: string) =>
      action === "forget" || order.has(action === "delete" ? destructionOf(each.address) : each.address);
    return { ...each, actions: each.change.actions.filter(isApplied) };
  });
  return {
    skipsPlannedStep: changes.some(
      ({ actions, change }) => change.actions[0] !== "no-op" && actions.length < change.actions.length,
    ),
    // By id, because a destroy plan moves objects without giving their previous address.
    before: read(stateBefore, (_, id) => changes.find((each) => each.change.before?.id === id)),
    after: read(stateAfter, (address) => changes.find((each) => each.address === address)),
  };
}

function read(state: Json, changeOf: (address: string, id: string) => Json | undefined): ServiceObject[] {
  return state.resources.flatMap(({ module, type, name, instances }: Json) => {
    const kind = (["instance", "topic", "group"] as const).find((each) => RESOURCE_TYPES[each] === type);
    if (!kind) return [];
    const current = instances.filter(({ deposed }: Json) => !deposed);
    return current.map(({ index_key, attributes }: Json): ServiceObject => {
      const key = index_key === undefined ? "" : `[${JSON.stringify(index_key)}]`;
      const address = [module, type, name + key].filter(Boolean).join(".");
      const change = changeOf(address, attributes.id);
      return {
        kind,
        address: change?.address ?? address,
        formerAddress: change?.previous_address ?? address,
        instance: attributes.instance_id ?? attributes.id,
        name: attributes.topic_name ?? attributes.consumer_group_id ?? attributes.id,
        target: attributes.consume_retry_policy?.[0].dead_letter_target_topic || undefined,
        actions: change?.actions ?? [],
      };
    });
  });
}
