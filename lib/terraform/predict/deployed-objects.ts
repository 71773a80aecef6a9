import { lazy } from "../../support/collections";
import type { Deployed, Deployment } from "../state/state";
import { placesTakenBy, type Moves } from "./moves";

/** What is deployed in one stack, at the addresses that `moved` blocks give it. */
export class DeployedObjects {
  readonly current = new Map<string, Deployed>();
  readonly deposed: Deployed[] = [];

  constructor(
    readonly deployment: Deployment | undefined,
    readonly moves: Moves,
  ) {
    const objects = deployment?.objects ?? [];
    const taken = lazy(() => new Set(objects.flatMap(({ address }) => placesTakenBy(address))));
    for (const object of objects) {
      const address = moves.addressAfterMoves(object.address, (other) => taken().has(other));
      const moved = address === object.address ? object : { ...object, address };
      if (object.deposed) this.deposed.push(moved);
      else this.current.set(address, moved);
    }
  }

  all(): Deployed[] {
    return [...this.current.values(), ...this.deposed];
  }

  /** What an older configuration has beside the checked resources. */
  others(): Deployed[] {
    const others = this.deployment?.listOthers?.() ?? [];
    return others.map((object) => ({ ...object, address: this.moves.addressAfterMoves(object.address) }));
  }

  /** An older configuration lists only what is checked. Anything else is evaluated when it is asked for. */
  find(address: string): Deployed | undefined {
    const findOther = this.deployment?.findOther;
    const listed = this.current.get(address);
    if (listed || !findOther) return listed;
    return this.moves.formerAddresses(address).map(findOther).find(Boolean);
  }
}
