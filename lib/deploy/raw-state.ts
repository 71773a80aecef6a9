import { formatKey } from "../model/address";
import { DATA, isResourceType } from "../model/resource-types";
import { own, recordsOf, stringOf, type Values } from "../model/values";
import { indexBy } from "../support/collections";

function addressInState(resource: Values, instance: Values): string {
  const block = [resource.module, resource.type, resource.name].filter(stringOf).join(".");
  return block + formatKey(instance.index_key as string | number | undefined);
}

/** Each object in the output of `state pull`. */
export function objectsIn(state: Values | undefined): { address: string; type: unknown; object: Values }[] {
  return recordsOf(state?.resources).flatMap((resource) =>
    recordsOf(resource.instances).map((object) => ({
      address: addressInState(resource, object),
      type: resource.type,
      object,
    })),
  );
}

/** A copy of a state with what a plan found changed behind Terraform's back. It is only read, and never stored. */
export function withDrift(state: Values, plan: Values): Values {
  const drift = indexBy(
    recordsOf(plan.resource_drift).filter(({ type, deposed }) => isResourceType(type) && type !== DATA && !deposed),
    (entry) => entry.previous_address ?? entry.address,
  );
  if (drift.size === 0) return state;
  const resources = recordsOf(state.resources).map((resource) => ({
    ...resource,
    instances: recordsOf(resource.instances).flatMap((instance) => {
      const entry = instance.deposed ? undefined : drift.get(addressInState(resource, instance));
      if (!entry) return [instance];
      const attributes = own(entry.change, "after");
      return attributes ? [{ ...instance, attributes }] : [];
    }),
  }));
  return { ...state, resources };
}
