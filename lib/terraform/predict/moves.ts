import { blockOf, isWithin, keyOf, moduleSteps, withoutKey } from "../../model/address";
import { bareAddress, lifecycleOf, type Configuration } from "../config/blocks";

/** The module instances and the block around an address, with and without their keys, innermost first. */
function containersOf(address: string): string[] {
  const steps = moduleSteps(address);
  const modules = steps.map((_, index) =>
    steps
      .slice(0, index + 1)
      .join("")
      .slice(0, -1),
  );
  return [address, ...modules.reverse()].flatMap((each) => [each, withoutKey(each)]);
}

/** Where a configuration's `moved` and `removed` blocks send the objects in a state. */
export class Moves {
  private readonly moves: ReadonlyMap<string, string>;
  private readonly forgotten: ReadonlySet<string>;

  constructor(private readonly configuration: Configuration) {
    this.moves = new Map(configuration.moved.map(({ from, to }) => [bareAddress(from), bareAddress(to)]));
    // OpenTofu forgets when there is no lifecycle block, which Terraform requires.
    const forgets = configuration.removed.filter((block) =>
      [false, "false", undefined].includes(lifecycleOf(block).destroy as never),
    );
    this.forgotten = new Set(forgets.map(({ from }) => bareAddress(from)));
  }

  /** An object is not moved onto an address that another one holds. */
  addressAfterMoves(address: string, isTaken: (address: string) => boolean): string {
    const seen = new Set([address]);
    let current = address;
    for (let next = this.step(current); next && !seen.has(next) && !isTaken(next); next = this.step(current)) {
      seen.add((current = next));
    }
    const implied = this.impliedMove(current);
    return implied && !isTaken(implied) ? implied : current;
  }

  isForgotten(address: string): boolean {
    return this.forgotten.size > 0 && containersOf(blockOf(address)).some((container) => this.forgotten.has(container));
  }

  private step(address: string): string | undefined {
    if (this.moves.size === 0) return undefined;
    for (const from of containersOf(address)) {
      const to = this.moves.get(from);
      const rest = address.slice(from.length);
      // A move to one instance takes only the one that has no key.
      if (to !== undefined && isWithin(address, from) && !(keyOf(to) && rest.startsWith("["))) return to + rest;
    }
    return undefined;
  }

  /** Adding or dropping `count` moves an object to or from index 0. */
  private impliedMove(address: string): string | undefined {
    const body = this.configuration.blocks.get(blockOf(address))?.body;
    if (!body || body.for_each != null) return undefined;
    if (body.count != null) return keyOf(address) ? undefined : `${address}[0]`;
    return keyOf(address) === "[0]" ? blockOf(address) : undefined;
  }
}
