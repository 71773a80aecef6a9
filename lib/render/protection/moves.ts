import { blockOf } from "../../model/address";
import { own, recordsOf, stringOf, valueAt, type Values } from "../../model/values";

/** CDKTF may wrap an address in `${…}`. */
function addressIn(block: Values, argument: string): string {
  return (stringOf(block[argument]) ?? "").replace(/^\$\{(.*)\}$/s, "$1").trim();
}

/** Terraform destroys what a `removed` block names unless the block says otherwise. OpenTofu forgets it by default, but the engine is not known here. */
function forgets(removed: Values): boolean {
  return String(valueAt(removed, ["lifecycle", "destroy"])) === "false";
}

function chainFrom(start: string, links: ReadonlyMap<string, string>): string[] {
  const chain = new Set<string>();
  let next = links.get(start);
  while (next && next !== start && !chain.has(next)) {
    chain.add(next);
    next = links.get(next);
  }
  return [...chain];
}

/** What a document's `moved`, `removed` and `import` blocks say about its addresses. */
export class Moves {
  readonly forgotten: ReadonlySet<string>;
  readonly imported: ReadonlySet<string>;
  private readonly next = new Map<string, string>();
  private readonly previous = new Map<string, string>();

  constructor(document: object) {
    const blocks = (kind: string): Values[] => recordsOf([own(document, kind)].flat());
    for (const moved of blocks("moved")) {
      this.next.set(addressIn(moved, "from"), addressIn(moved, "to"));
      this.previous.set(addressIn(moved, "to"), addressIn(moved, "from"));
    }
    const forgetting = blocks("removed").filter(forgets);
    this.forgotten = new Set(forgetting.map((removed) => addressIn(removed, "from")));
    this.imported = new Set(blocks("import").map((block) => addressIn(block, "to")));
  }

  /** Every address at which a chain of moves ends. */
  get destinations(): string[] {
    return [...this.previous.keys()].filter((address) => !this.next.has(address));
  }

  destinationOf(address: string): string {
    return chainFrom(address, this.next).at(-1) ?? address;
  }

  /** The addresses that lead to this one, oldest first. */
  earlierAddresses(address: string): string[] {
    return this.previous.has(address) ? chainFrom(address, this.previous).reverse() : [];
  }

  isForgotten(address: string): boolean {
    return this.forgotten.has(blockOf(address));
  }
}
