import { isRocketMqType } from "../../model/resource-types";
import { own, recordsOf, stringsOf, type Values } from "../../model/values";
import { lazy } from "../../support/collections";
import { InputError } from "../../support/input-error";
import { visitShownState, type Deployed } from "../../terraform/state/state";
import type { PlanInput, StateInput } from "../input";

function rocketMqObjectsIn({ deployment }: StateInput): Deployed[] {
  return deployment.objects.filter(({ type }) => isRocketMqType(type));
}

/** An id, unlike an address, stays the same under `moved`, and differs between environments. */
function keyOf(type: unknown, values: unknown): string {
  return `${String(type)} ${String(own(values, "id"))}`;
}

/** Tells whether a state is the one that a plan was made from. */
export class PlanMatch {
  constructor(private readonly input: PlanInput) {}

  /** What the state held when the plan was made, with what a refresh then found deleted. */
  private readonly priorObjects = lazy(() => {
    const { plan } = this.input;
    const keys = new Set<string>();
    visitShownState(plan.prior_state, ({ type, values }) => keys.add(keyOf(type, values)));
    for (const { type, change } of recordsOf(plan.resource_drift)) keys.add(keyOf(type, own(change, "before")));
    for (const { type, change } of recordsOf(plan.resource_changes)) {
      // What is being imported is in `prior_state`, though it may be in another stack's state and not yet in this one.
      if (own(change, "importing")) keys.delete(keyOf(type, own(change, "before")));
      else if (own(change, "before")) keys.add(keyOf(type, own(change, "before")));
    }
    return keys;
  });

  private readonly createdAddresses = lazy(() => {
    const isCreation = ({ change }: Values): boolean => stringsOf(own(change, "actions")).join() === "create";
    const creations = recordsOf(this.input.plan.resource_changes).filter(isCreation);
    return new Set(creations.map(({ address }) => address));
  });

  matches(state: StateInput): boolean {
    const objects = rocketMqObjectsIn(state);
    return objects.length > 0 && objects.every((object) => this.knows(object));
  }

  /** A state that does not match must clearly be another stack's. If not, the plan says nothing about what it holds. */
  assertIsOtherStack(state: StateInput): void {
    const { file, name, isNamed } = this.input;
    const objects = rocketMqObjectsIn(state);
    const unknown = objects.filter((object) => !this.knows(object));
    const created = unknown.find(({ address }) => this.createdAddresses().has(address));
    if (created) {
      throw new InputError(
        file,
        `it creates ${created.address}, which ${state.file} already holds, so it was not made from that state; plan again with the real backend, or pass --first-deploy ${name} if that is another stack's state`,
      );
    }
    const isSameStack = unknown.length < objects.length || (isNamed && state.isNamed && name === state.name);
    if (isSameStack && unknown[0]) {
      throw new InputError(
        state.file,
        `it holds ${unknown[0].address}, which ${file} does not know, so it is not the state that the plan was made from; pull the state again, or plan again`,
      );
    }
  }

  private knows({ type, values }: Deployed): boolean {
    return this.priorObjects().has(keyOf(type, values));
  }
}
