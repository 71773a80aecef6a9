import { moduleSteps } from "../../model/address";
import type { Locator, Position } from "../../model/position";
import { resourceTypeOf } from "../../model/resource-types";
import { own } from "../../model/values";
import { schemaOf, type Schema } from "../../service/provider";
import { nestedBody } from "./bodies";
import type { Body, Range } from "../syntax/tree";
import type { ModuleCall } from "./module";
import { callNameOf, type ModuleTree } from "./module-tree";
import { positionOf } from "./positions";

/** Finds an argument or a nested block by its name alone, at any depth. */
function rangeOfArgument(body: Body | undefined, schema: Schema, name: string): Range | undefined {
  if (!body) return undefined;
  const dynamic = body.blocks("dynamic", 1).find(({ labels }) => labels[0] === name);
  let range = (body.locate(name) ?? dynamic)?.range;
  for (const type of Object.keys(schema)) {
    const inner = own(schema, type);
    if (inner?.type === "block") range ??= rangeOfArgument(nestedBody(body, type), inner.of, name);
  }
  return range;
}

/** The `module` blocks on the way to an address, outermost first, as far as they exist. */
export function callsTo(root: ModuleTree, address: string): ModuleCall[] {
  const calls: ModuleCall[] = [];
  let tree: ModuleTree | undefined = root;
  for (const name of moduleSteps(`${address}.`).map(callNameOf)) {
    const call = tree?.module.calls.get(name);
    if (call) calls.push(call);
    tree = tree?.child(name);
  }
  return calls;
}

export function positionOfCall(call: ModuleCall | undefined): Position | undefined {
  const range = call?.syntax?.range;
  return range && positionOf(range);
}

/** Finds the block behind an address. Where there is none, it finds the call of the module that would hold it. */
export function blockLocator(root: ModuleTree): Locator {
  return (address, at) => {
    const block = root.resourceAt(address);
    if (!block) return positionOfCall(callsTo(root, address).at(-1));
    const type = resourceTypeOf(block.type);
    const argument = at && type ? rangeOfArgument(block.body, schemaOf(type), at) : undefined;
    const range = argument ?? block.syntax?.range;
    return range && positionOf(range);
  };
}

/** Asks each locator in turn. */
export function firstOf(locators: readonly (Locator | undefined)[]): Locator {
  return (address, at) => {
    for (const locate of locators) {
      const position = locate?.(address, at);
      if (position) return position;
    }
    return undefined;
  };
}
