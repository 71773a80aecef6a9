import { isRecord, recordOf, type Values } from "../../model/values";
import { unparsedMember } from "../../io/json";

const MANAGED = /"mode"\s*:\s*"managed"/g;

function isOfDeployed(entry: unknown): boolean {
  const { mode, change } = recordOf(entry);
  return mode === "managed" && isRecord(change) && Boolean(change.before) && !change.importing;
}

/** Whether every deployed resource is known to have a change. With -target or -refresh-only, some have none. */
export function coversPriorState(plan: Values, changes: readonly unknown[]): boolean {
  if (plan.complete === true) return changes.length > 0;
  // OpenTofu does not say, but counting is cheaper than parsing. A value that looks like a resource only adds to it.
  const inState = unparsedMember(plan, "prior_state")?.match(MANAGED)?.length;
  return inState !== undefined && inState === changes.filter(isOfDeployed).length;
}
