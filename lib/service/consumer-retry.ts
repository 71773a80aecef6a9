import { sum } from "../support/collections";
import type { Group } from "../model/topology";
import { known } from "../model/unknown";

// Apache RocketMQ's schedule (CustomizedRetryPolicy.java and the 5.0 documentation); inferred for the service.
const STEPPED_WAITS = [10, 30, 60, 120, 180, 240, 300, 360, 420, 480, 540, 600, 1200, 1800, 3600, 7200];
const STEPPED_TOTALS = [...STEPPED_WAITS, 0].map((_, retries) => sum(STEPPED_WAITS.slice(0, retries)));
const LAST_STEPPED_WAIT = 7200;
const ORDERED_WAIT = 3;
const MOST_RETRIES = 1000;

export const RETRY_POLICY_FOR = { Concurrently: "DefaultRetryPolicy", Orderly: "FixedRetryPolicy" } as const;

/** The seconds waited before each retry. */
export function retryWaits(retries: number, isOrdered: boolean): number[] {
  return Array.from({ length: retries }, (_, index) =>
    isOrdered ? ORDERED_WAIT : (STEPPED_WAITS[index] ?? LAST_STEPPED_WAIT),
  );
}

/** The retries that the service makes: the provider sends 0 for an omitted count. Undefined if unknown or illegal. */
export function retriesOf(group: Group): number | undefined {
  const retries = group.resource && known(group.maxRetryTimes ?? 0);
  if (retries === undefined || !Number.isInteger(retries)) return undefined;
  return retries >= 0 && retries <= MOST_RETRIES ? retries : undefined;
}

export function isOrdered(group: Group): boolean {
  return group.deliveryOrder === "Orderly";
}

/** From a message's first failure until it is dead-lettered, leaving out the time spent processing it. */
export function secondsUntilDeadLetter(retries: number, ordered: boolean): number {
  if (ordered) return retries * ORDERED_WAIT;
  return STEPPED_TOTALS[retries] ?? sum(STEPPED_WAITS) + (retries - STEPPED_WAITS.length) * LAST_STEPPED_WAIT;
}
