import { blockOf, keyOf, moduleSteps, withoutKey } from "../../model/address";
import { addressOf, constantFlag, lifecycleArgument, statedExpression } from "../config/bodies";
import { DEEPEST_CALL } from "../config/module-loader";
import type { ModuleTree } from "../config/module-tree";
import type { Body } from "../syntax/tree";

/** For each module, by its prefix with no keys: where its `moved` blocks send the addresses inside it. */
type MoveTable = Map<string, Map<string, string>>;

function addressIn(body: Body, name: string): string {
  return addressOf(body.attribute(name)?.bareExpression) ?? "";
}

/** The prefixes of the module instances around an address, innermost first. */
function prefixesOf(address: string): string[] {
  const steps = moduleSteps(address);
  return steps.map((_, index) => steps.slice(0, steps.length - index).join(""));
}

/** The module instances and the block around an address, with and without their keys, innermost first. */
export function containersOf(address: string): string[] {
  const modules = prefixesOf(address).map((prefix) => prefix.slice(0, -1));
  return [address, ...modules].flatMap((each) => [each, withoutKey(each)]);
}

function moveInside(moves: ReadonlyMap<string, string>, address: string): string | undefined {
  for (const from of containersOf(address)) {
    const to = moves.get(from);
    const rest = address.slice(from.length);
    // A move to one instance takes only the one that has no key.
    if (to && !(keyOf(to) && rest.startsWith("["))) return to + rest;
  }
  return undefined;
}

function moveOnce(table: MoveTable, address: string): string | undefined {
  for (const prefix of [...prefixesOf(address), ""]) {
    const moves = table.get(blockOf(prefix));
    const to = moves && moveInside(moves, address.slice(prefix.length));
    if (to) return prefix + to;
  }
  return undefined;
}

/** The address, and each that the moves then give it. */
function chainOf(table: MoveTable, address: string, isTaken?: (address: string) => boolean): string[] {
  if (table.size === 0) return [address];
  const chain = new Set([address]);
  for (const current of chain) {
    const next = moveOnce(table, current);
    // A move into the very module that it leaves would never end.
    if (next && !isTaken?.(next) && moduleSteps(next).length <= DEEPEST_CALL) chain.add(next);
  }
  return [...chain];
}

/** Where a configuration's `moved` and `removed` blocks send the objects in a state. */
export class Moves {
  private readonly forwards: MoveTable = new Map();
  private readonly backwards: MoveTable = new Map();
  private readonly forgotten = new Set<string>();

  constructor(private readonly root: ModuleTree) {
    for (const { module, prefix } of root.all()) {
      const moves = module.moved.map((body) => [addressIn(body, "from"), addressIn(body, "to")] as const);
      if (moves.length > 0) {
        this.forwards.set(prefix, new Map(moves));
        this.backwards.set(prefix, new Map(moves.map(([from, to]) => [to, from])));
      }
      // With no `destroy`, OpenTofu forgets and Terraform destroys. The one that loses data counts.
      const kept = module.removed.filter((body) => constantFlag(lifecycleArgument(body, "destroy")) === false);
      for (const body of kept) this.forgotten.add(prefix + addressIn(body, "from"));
    }
  }

  /** An object is not moved onto an address that another one holds. */
  addressAfterMoves(address: string, isTaken?: (address: string) => boolean): string {
    const moved = chainOf(this.forwards, address, isTaken).at(-1) ?? address;
    const implied = this.impliedMove(moved);
    return implied && !isTaken?.(implied) ? implied : moved;
  }

  /** The addresses from which an object may have come to this one, itself first. */
  formerAddresses(address: string): string[] {
    const withOtherCount = keyOf(address) ? withoutKey(address) : `${address}[0]`;
    const candidates = [address, withOtherCount].flatMap((each) => chainOf(this.backwards, each));
    return candidates.filter((each) => this.addressAfterMoves(each) === address);
  }

  isForgotten(address: string): boolean {
    return this.forgotten.size > 0 && containersOf(blockOf(address)).some((container) => this.forgotten.has(container));
  }

  /** Adding or dropping `count` moves an object to or from index 0. */
  private impliedMove(address: string): string | undefined {
    const key = keyOf(address);
    const body = key === "" || key === "[0]" ? this.root.resourceAt(address)?.body : undefined;
    if (!body || statedExpression(body.attribute("for_each"))) return undefined;
    if (statedExpression(body.attribute("count"))) return key ? undefined : `${address}[0]`;
    return key ? withoutKey(address) : undefined;
  }
}
