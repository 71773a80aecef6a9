// The entries of a plan's `resource_changes`.
import type { Action, PlannedChange, Resource, Stack } from "../../model/resource";
import type { ResourceType } from "../../model/resource-types";
import { isRecord, own, recordOf, stringOf, stringsOf, type Values } from "../../model/values";
import { InputError } from "../../support/input-error";
import { checkedTypeAt } from "../state/state";

export const MAKE_A_PLAN = "terraform plan -out=tfplan && terraform show -json tfplan > plan.json";

const ACTIONS = new Map<string, Action>([
  ["no-op", "keep"],
  ["read", "keep"],
  ["create", "create"],
  ["update", "update"],
  ["delete", "delete"],
  ["forget", "forget"],
  ["delete,create", "replace"],
  ["create,delete", "replace"],
  // The old object is left in place, so to the service this is a creation.
  ["create,forget", "create"],
  ["forget,create", "create"],
]);

export function checkedType({ type, mode, address }: Values): ResourceType | undefined {
  return mode === "data" ? undefined : checkedTypeAt(type, stringOf(address) ?? "");
}

export function otherChanges(
  changes: readonly unknown[],
  createsFirst: ReadonlyMap<string, boolean | undefined>,
): PlannedChange[] {
  return changes.filter(isRecord).flatMap((entry) => {
    const actions = stringsOf(own(entry.change, "actions"));
    const action = ACTIONS.get(actions.join());
    const address = stringOf(entry.address);
    if (checkedType(entry) || entry.mode === "data" || !address || !action) return [];
    const deposed = entry.deposed !== undefined;
    const createBeforeDestroy =
      action === "delete"
        ? deposed || createsFirst.get(stringOf(entry.previous_address) ?? address)
        : actions[0] === "create";
    return { address, action, deposed, createBeforeDestroy };
  });
}

/** What a change does not say about its resource's past, by address. */
interface Earlier {
  readonly beforeRefresh: ReadonlyMap<unknown, Values>;
  readonly createsFirst: () => ReadonlyMap<string, boolean | undefined>;
}

export function resourceOfChange(stack: Stack, type: ResourceType, entry: Values, earlier: Earlier): Resource {
  const change = recordOf(entry.change);
  const actions = stringsOf(change.actions);
  const address = stringOf(entry.address);
  const action = ACTIONS.get(actions.length === 1 ? (actions[0] ?? "") : actions.join());
  if (!address || !action)
    throw new InputError(stack.file, `a change has no address or an unknown action; run: ${MAKE_A_PLAN}`);
  const deposed = entry.deposed !== undefined;
  const isGone = action === "delete" || action === "forget";
  return {
    stack,
    type,
    address,
    action,
    before: action !== "create" && isRecord(change.before) ? change.before : undefined,
    after: isGone ? undefined : recordOf(change.after),
    beforeRefresh: earlier.beforeRefresh.get(address),
    imported: change.importing !== undefined,
    deposed,
    tainted: entry.action_reason === "replace_because_tainted",
    createBeforeDestroy: isGone
      ? deposed || earlier.createsFirst().get(stringOf(entry.previous_address) ?? address)
      : actions[0] === "create",
    replacedBy: undefined,
  };
}
