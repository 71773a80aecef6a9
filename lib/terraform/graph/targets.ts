import { formatKey } from "../../model/address";
import { statedExpression } from "../config/bodies";
import type { ResourceBlock } from "../config/module";
import type { ModuleTree } from "../config/module-tree";
import type { Body, Reference } from "../syntax/tree";

type Steps = readonly (string | number)[];

export function isRepeated(body: Body): boolean {
  return Boolean(statedExpression(body.attribute("count")) ?? statedExpression(body.attribute("for_each")));
}

/** After the name of a block with `count` or `for_each`, the first step is a key. */
function keyAndName(body: Body | undefined, steps: Steps): [key: string, name: string | undefined] {
  const hasKey = typeof steps[0] === "number" || (body !== undefined && steps.length > 0 && isRepeated(body));
  const name = steps[hasKey ? 1 : 0];
  return [hasKey ? formatKey(steps[0]) : "", name === undefined ? undefined : String(name)];
}

/** The block that a reference names, with its key in brackets and its attribute, where it has them. */
export function resourceTarget(
  tree: ModuleTree,
  reference: Reference,
): { block: ResourceBlock; key: string; attribute: string | undefined } | undefined {
  const length = reference[0] === "data" || reference[0] === "ephemeral" ? 3 : 2;
  const block = tree.module.resources.get(reference.slice(0, length).join("."));
  if (!block) return undefined;
  const [key, attribute] = keyAndName(block.body, reference.slice(length));
  return { block, key, attribute };
}

/** The same for a reference that starts with `module`. */
export function moduleTarget(
  tree: ModuleTree,
  [, name, ...steps]: Reference,
): { child: ModuleTree | undefined; key: string; output: string | undefined } {
  const child = tree.child(String(name));
  const [key, output] = keyAndName(child?.call?.body, steps);
  return { child, key, output };
}
