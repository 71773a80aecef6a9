import type { Resource } from "../../model/resource";
import { bareItems, lifecycleArgument } from "../config/bodies";
import { evaluateOrUnknown } from "../eval/evaluate";
import type { Scope } from "../eval/scope";
import type { Value } from "../eval/value";
import type { Expression } from "../syntax/tree";
import { compareValues } from "./diff";
import type { BlockInstance } from "./module-instance";
import type { OtherAction } from "./other-resources";

/** One resource instance in `replace_triggered_by`. Whether it fires is undefined when only a plan can tell. */
export interface Trigger {
  readonly address: string | undefined;
  readonly fires: boolean | undefined;
}

/** What the change does at an address: a checked resource, or the action of another. */
export type ChangeFinder = (address: string) => Resource | OtherAction | undefined;

function firesForResource(resource: Resource, attribute: string | undefined): boolean | undefined {
  if (resource.action !== "update" && resource.action !== "replace")
    return resource.mayBeReplacedBy?.length ? undefined : false;
  if (attribute === undefined) return true;
  if (attribute === "id") return resource.action === "replace";
  const verdict = compareValues(resource.before?.[attribute], resource.after?.[attribute]);
  return verdict === "undecided" ? undefined : verdict === "different";
}

function firesForOther(action: OtherAction | undefined, attribute: string | undefined): boolean | undefined {
  if (action === "create" || action === "keep") return false;
  if (action === "replace" && (attribute === undefined || attribute === "id")) return true;
  if (action === "update" && attribute !== "triggers_replace") return attribute !== "id";
  return undefined;
}

function addressesIn(value: Value): (string | undefined)[] {
  if ("items" in value) return value.items.flatMap(addressesIn);
  if ("entries" in value) return [...value.entries.values()].flatMap(addressesIn);
  return [value.kind === "lazy" ? value.attribute("id")?.marks?.origin?.address : undefined];
}

/** An item is a block, one of its instances, or an attribute of one. */
function triggersOf(item: Expression, scope: Scope, changeAt: ChangeFinder): Trigger[] {
  if (item.kind === "parentheses") return triggersOf(item.inner, scope, changeAt);
  if (item.kind !== "traversal") return [{ address: undefined, fires: undefined }];
  const length = item.steps[1]?.kind === "index" ? 2 : 1;
  const step = item.steps[length];
  const attribute = step?.kind === "attribute" ? step.name : undefined;
  return addressesIn(evaluateOrUnknown({ ...item, steps: item.steps.slice(0, length) }, scope)).map((address) => {
    const change = address === undefined ? undefined : changeAt(address);
    const fires = typeof change === "object" ? firesForResource(change, attribute) : firesForOther(change, attribute);
    return { address, fires };
  });
}

export function replacementTriggers({ block, scope }: BlockInstance, changeAt: ChangeFinder): Trigger[] {
  return bareItems(lifecycleArgument(block.body, "replace_triggered_by")).flatMap((item) =>
    triggersOf(item, scope, changeAt),
  );
}
