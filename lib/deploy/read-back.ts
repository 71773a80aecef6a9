import { GROUP } from "../model/resource-types";
import { own, recordOf, recordsOf, stringOf, valueAt, type Values } from "../model/values";
import { TARGET_PATH } from "../service/provider";
import { joined } from "../support/words";
import { objectsIn } from "./raw-state";
import { Failure } from "./errors";

function targetIn(values: unknown): string {
  return stringOf(valueAt(recordOf(values), TARGET_PATH)) ?? "";
}

/** The target that each group had, of those whose target the plan changes. */
function formerTargets(plan: Values): Map<unknown, string> {
  const targets = new Map<unknown, string>();
  for (const { type, address, change } of recordsOf(plan.resource_changes)) {
    const { before, after, after_unknown } = recordOf(change);
    if (type !== GROUP || !own(change, "after") || valueAt(recordOf(after_unknown), TARGET_PATH)) continue;
    if (targetIn(before) && targetIn(before) !== targetIn(after)) targets.set(address, targetIn(before));
  }
  return targets;
}

/**
 * The provider clears a target by leaving it out of the request, and the service may not honour that. After each
 * update the provider reads the group again, so the new state has the service's answer.
 */
export function assertTargetsChanged(plan: Values, newState: Values | undefined): void {
  const targets = formerTargets(plan);
  const unchanged = objectsIn(newState)
    .filter(({ address, object }) => targets.get(address) === targetIn(object.attributes))
    .map(({ address }) => address);
  if (unchanged.length === 0) return;
  throw new Failure(
    `The apply succeeded, but the service kept the old dead-letter topic of ${joined(unchanged)}. Change that dead-letter policy in the console.`,
  );
}
