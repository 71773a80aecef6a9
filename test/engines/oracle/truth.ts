import type { Observation } from "../observe";
import { objectsOf, type ServiceObject } from "./objects";
import { isDestroyed, obligationsOf, type Obligation } from "./obligations";
import { Order } from "./order";

export const SAFETIES = ["unsafe", "safe by its order", "safe in any order"] as const;

/** What is true of a change, worked out from the engine's own graph and states. */
export interface Truth {
  safety: (typeof SAFETIES)[number];
  obligations: Obligation[];
  before: ServiceObject[];
  after: ServiceObject[];
  /** The instances, topics and groups that the apply destroys. */
  destroyed: ServiceObject[];
  /** With `-target`, an apply can leave out a step that its own plan shows. */
  skipsPlannedStep: boolean;
}

export function truthOf(observation: Observation): Truth {
  const order = new Order(observation.graph);
  const { before, after, skipsPlannedStep } = objectsOf(observation, order);
  const obligations = obligationsOf(before, after, order);
  return {
    safety: safetyOf(obligations),
    obligations,
    before,
    after,
    destroyed: before.filter(isDestroyed),
    skipsPlannedStep,
  };
}

function safetyOf(obligations: Obligation[]): Truth["safety"] {
  if (obligations.length === 0) return "safe in any order";
  return obligations.every(({ met }) => met) ? "safe by its order" : "unsafe";
}
