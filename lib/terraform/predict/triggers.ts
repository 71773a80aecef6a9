import { isRecord, stringsOf } from "../../model/values";
import { bareAddress, lifecycleOf } from "../config/blocks";
import { compareValues } from "./diff";
import { Lookup, Traced, type Evaluator } from "./evaluator";
import type { BlockInstance } from "./scope";

function anyOf(verdicts: readonly (boolean | undefined)[]): boolean | undefined {
  return verdicts.includes(true) ? true : verdicts.includes(undefined) ? undefined : false;
}

/** A trigger is an attribute, a resource, or a block with several. Only RocketMQ resources are planned here. */
function fires(trigger: unknown): boolean | undefined {
  const traced = trigger instanceof Lookup ? trigger.get("id") : trigger;
  if (!(traced instanceof Traced)) {
    const isBlock = !(trigger instanceof Lookup) && (Array.isArray(trigger) || isRecord(trigger));
    return isBlock ? anyOf(Object.values(trigger).map(fires)) : undefined;
  }
  const { resource, attribute = "" } = traced.referent;
  if (resource.action !== "update" && resource.action !== "replace")
    return resource.mayBeReplacedBy?.length ? undefined : false;
  if (trigger instanceof Lookup || attribute === "id")
    return trigger instanceof Lookup || resource.action === "replace";
  const verdict = compareValues(resource.before?.[attribute], traced.value);
  return verdict === "undecided" ? undefined : verdict === "different";
}

/** Whether `replace_triggered_by` replaces the instance. Undefined when only a plan can tell. */
export function triggersReplacement({ block, repetition }: BlockInstance, evaluator: Evaluator): boolean | undefined {
  const triggers = block.body.lifecycle ? stringsOf(lifecycleOf(block.body).replace_triggered_by) : [];
  return anyOf(triggers.map((trigger) => fires(evaluator.evaluate(`\${${bareAddress(trigger)}}`, repetition))));
}
