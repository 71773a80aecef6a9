import type { Action, Resource } from "../../model/resource";
import type { ResourceType } from "../../model/resource-types";
import type { ArgumentPath, Values } from "../../model/values";
import type { Deployed } from "../state/state";
import { diff, withValueFrom } from "./diff";
import type { Trigger } from "./triggers";

export const TRIGGER_PATH: ArgumentPath = ["replace_triggered_by"];

export type Decision = Pick<Resource, "action" | "replacedBy" | "mayBeReplacedBy"> & { readonly after: Values };

/** What Terraform would do to a deployed object to give it the configured values. */
export function decide(
  type: ResourceType,
  object: Deployed,
  values: Values,
  ignored: readonly ArgumentPath[],
  triggers: readonly Trigger[],
): Decision {
  const { isChanged, replacedBy, mayBeReplacedBy: unknownArguments } = diff(type, object.values, values, ignored);
  const isTriggered = triggers.some(({ fires }) => fires);
  const mayBeTriggered = !isTriggered && triggers.some(({ fires }) => fires === undefined);
  const mayBeReplacedBy = mayBeTriggered ? [...unknownArguments, TRIGGER_PATH] : unknownArguments;
  if (object.tainted || isTriggered || replacedBy.length > 0)
    return { action: "replace", after: values, replacedBy, mayBeReplacedBy };
  const action: Action = isChanged ? "update" : "keep";
  values.id = object.values.id;
  const after = ignored.reduce((kept, path) => withValueFrom(kept, object.values, path), values);
  return { action, after, replacedBy, mayBeReplacedBy };
}
