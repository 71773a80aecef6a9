import { blockOf, keyOf, moduleOf, moduleSteps, withoutKey } from "../../model/address";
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

/** What one `moved` block moves at a time: an object, a block with all its keys, or a module instance. */
type MoveUnit = "object" | "block" | "module";

interface OneMove {
  readonly address: string;
  readonly unit: MoveUnit;
}

function placeOf(address: string, unit: MoveUnit): string {
  if (unit === "module") return moduleOf(address);
  return unit === "block" ? `${withoutKey(address)}[*]` : address;
}

/** The places that a deployed object takes. Terraform moves no object, block or module to a place that is taken. */
export function placesTakenBy(address: string): string[] {
  return [placeOf(address, "object"), placeOf(address, "block"), placeOf(address, "module")];
}

function unitOf(from: string, to: string, address: string): MoveUnit {
  if (withoutKey(from) !== withoutKey(address)) return "module";
  return keyOf(from) || keyOf(to) ? "object" : "block";
}

function moveInside(moves: ReadonlyMap<string, string>, address: string): OneMove | undefined {
  for (const from of containersOf(address)) {
    const to = moves.get(from);
    const rest = address.slice(from.length);
    // A move to one instance takes only the one that has no key.
    if (to && !(keyOf(to) && rest.startsWith("["))) return { address: to + rest, unit: unitOf(from, to, address) };
  }
  return undefined;
}

function moveOnce(table: MoveTable, address: string): OneMove | undefined {
  for (const prefix of [...prefixesOf(address), ""]) {
    const moves = table.get(blockOf(prefix));
    const move = moves && moveInside(moves, address.slice(prefix.length));
    if (move) return { address: prefix + move.address, unit: move.unit };
  }
  return undefined;
}

/** The address, and each that the moves then give it. */
function chainOf(table: MoveTable, address: string, isTaken?: (place: string) => boolean): string[] {
  if (table.size === 0) return [address];
  const chain = new Set([address]);
  for (const current of chain) {
    const next = moveOnce(table, current);
    if (!next || isTaken?.(placeOf(next.address, next.unit))) continue;
    // A move into the very module that it leaves would never end.
    if (moduleSteps(next.address).length <= DEEPEST_CALL) chain.add(next.address);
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

  /** `isTaken` is asked about the places that `placesTakenBy` gives. */
  addressAfterMoves(address: string, isTaken?: (place: string) => boolean): string {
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

  /** Whether a `moved` block has exactly this address as its `from` or its `to`. */
  mentions(address: string): boolean {
    return [...prefixesOf(address), ""].some((prefix) => {
      const inside = address.slice(prefix.length);
      return [this.forwards, this.backwards].some((table) => table.get(blockOf(prefix))?.has(inside));
    });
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
