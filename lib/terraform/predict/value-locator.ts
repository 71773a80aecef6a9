import type { Locator, Position } from "../../model/position";
import { ACCOUNT } from "../../model/resource-types";
import { own } from "../../model/values";
import { nameArgumentOf } from "../../service/provider";
import { cached, extended } from "../../support/collections";
import { callsTo, positionOfCall } from "../config/locator";
import { isLocalSource } from "../config/module-loader";
import type { ModuleTree } from "../config/module-tree";
import { positionOf } from "../config/positions";
import type { Value } from "../eval/value";
import type { Expression, Range } from "../syntax/tree";
import type { Planned } from "./checked-resources";

function isWithinRange(range: Range, outer: Range): boolean {
  return range.source === outer.source && range.start >= outer.start && range.end <= outer.end;
}

/** An option or an environment variable has no file, and a fetched module is not the user's to edit. */
function isEditable({ source: { file } }: Range): boolean {
  return !/^(--var |TF_VAR_)|(^|[/:])\.terraform\//.test(file);
}

function placeOfValue(
  root: ModuleTree,
  { instance, resource }: Planned,
  value: Value | undefined,
): Position | undefined {
  const calls = callsTo(root, instance.address);
  const remoteCall = calls.find(({ source }) => !isLocalSource(source));
  const block = instance.block.syntax?.range;
  const written = value?.marks?.origin ? undefined : (value?.marks?.written as Expression | undefined);
  const range = written?.range;
  if (!written || !range || !block || !isEditable(range)) return positionOfCall(remoteCall);
  // A module computes a value from its variables, so what there is to change is in its call.
  const isComputed = written.kind !== "literal" && written.kind !== "number";
  if (isComputed && range.source === block.source && calls.length > 0) return positionOfCall(calls.at(-1));
  // The line that names an account may well hold its password too, under any key.
  const mayQuote = !value?.marks?.isSensitive && resource.type !== ACCOUNT;
  return isWithinRange(range, block) ? undefined : positionOf(range, mayQuote);
}

/** Points where an argument's value was written, such as a tfvars file or a module call, with the block as a second place. */
export function valueLocator(
  root: ModuleTree,
  locateBlock: Locator | undefined,
  plannedAt: (address: string) => Planned | undefined,
): Locator {
  const locate: Locator = (address, at) => {
    const related = locateBlock?.(address, at);
    const planned = plannedAt(address);
    // Constructs and manifests have places of their own, in other files.
    if (!planned || !related || related.file !== planned.instance.block.file) return related;
    // A block that has many instances is told apart by where the name was written.
    const isShared = address !== planned.instance.block.address;
    const argument = at ?? (isShared ? nameArgumentOf(planned.resource.type) : undefined);
    const place = placeOfValue(root, planned, own(planned.written.evaluated, argument ?? ""));
    return place ? extended(place, { construct: related.construct, related }) : related;
  };
  // A finding asks for its resource's place several times: for its language, its help and its position.
  const places = new Map<string, Position | undefined>();
  return (address, at) => (at === undefined ? cached(places, address, () => locate(address)) : locate(address, at));
}
