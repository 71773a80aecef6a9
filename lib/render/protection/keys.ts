import { instanceKeyBlock, releasedBlock, STACK_KEY_BLOCK } from "../../model/protection";
import { DATA, GROUP, INSTANCE } from "../../model/resource-types";
import { unique } from "../../support/collections";
import type { DeclaredResource, DeclaredStack } from "./declared-stack";
import type { Permissions } from "./permissions";

/** Only a block of its own in the root module ever has a key. */
const KEYED_ADDRESS = /^alicloud_rocketmq_(?:instance|topic)\.[\p{L}\p{N}_-]+$/u;

/** One key of one block. */
interface Place {
  readonly block: string;
  readonly address: string;
}

function keyAddress({ block, address }: Place): string {
  return `${DATA}.${block}["${address}"]`;
}

function isInstanceAddress(address: string): boolean {
  return address.startsWith(`${INSTANCE}.`);
}

function topicBlocksOf(addresses: readonly string[]): string[] {
  return addresses
    .filter((address) => isInstanceAddress(address) && KEYED_ADDRESS.test(address))
    .map((address) => instanceKeyBlock(address.slice(INSTANCE.length + 1)));
}

/**
 * `prevent_destroy` goes away with its block, so each protected resource also has a key in a block that stays.
 *
 * The state is not known here, so neither is the place where a key is now. So `moved` blocks lead through every place where it may be, to where it
 * belongs. Terraform does not move an object onto another: if two of the places hold a key, one stays behind, and the
 * plan is refused.
 */
export class Keys {
  /** The resources that each block holds a key for. */
  readonly blocks = new Map<string, DeclaredResource[]>([[STACK_KEY_BLOCK, []]]);
  readonly moved: { from: string; to: string }[] = [];
  /** The key blocks of instances that still exist, but no longer have a resource block of their own in this stack. */
  private readonly formerBlocks: string[];
  private readonly usedPlaces = new Set<string>();

  constructor(
    private readonly stack: DeclaredStack,
    private readonly permissions: Permissions,
  ) {
    const resources = [...stack.resources.values()].filter(({ type }) => type !== GROUP);
    const former = this.formerAddresses().map((address) => this.historyOf(address));
    const instances = resources.filter(({ type, isProtected }) => type === INSTANCE && isProtected);
    this.formerBlocks = topicBlocksOf(former.flat());
    const instanceBlocks = topicBlocksOf(instances.flatMap(({ address }) => this.historyOf(address)));
    for (const block of [...instanceBlocks, ...this.formerBlocks]) this.blocks.set(block, []);

    for (const resource of resources) this.addKeyOf(resource);
    for (const addresses of former) this.release(this.placesOf(addresses));
    // Exact approvals go first, so that a bare name does not stand in their way.
    for (const addresses of permissions.deletions.toSorted((a, b) => a.length - b.length)) {
      this.release(this.placesOf(addresses.flatMap((each) => this.historyOf(stack.moves.destinationOf(each)))));
    }
  }

  private historyOf(address: string): string[] {
    return [...this.stack.moves.earlierAddresses(address), address];
  }

  /** The addresses of what is forgotten, or has moved into a module or a repeated block. Adding `count` is a move too. */
  private formerAddresses(): string[] {
    const { stack } = this;
    const { moves } = stack;
    const movedAway = moves.destinations.filter(
      (address) => stack.isInModuleOrRepeated(address) || moves.isForgotten(address),
    );
    const counted = [...stack.repeated].filter(([, body]) => body.for_each == null).map(([address]) => address);
    return unique([...moves.forgotten, ...movedAway, ...counted]).filter((address) => !stack.resources.has(address));
  }

  private addKeyOf(resource: DeclaredResource): void {
    const { address, instance } = resource;
    const block = instance ? instanceKeyBlock(instance.logicalId) : STACK_KEY_BLOCK;
    const history = this.historyOf(address);
    const otherBlocks = this.otherBlocksOf(resource);
    const places = (): Place[] => this.placesOf(history, unique([...otherBlocks, block]), address);
    if (!resource.isProtected) return this.release(places());
    this.blocks.get(block)?.push(resource);
    if (history.length === 1 && otherBlocks.length === 0) return;
    const earlier = places().filter((place) => place.block !== block || place.address !== address);
    this.moveThrough(earlier, { block, address });
  }

  /** Where a topic's key was before its instance moved, was imported or was forgotten. */
  private otherBlocksOf(resource: DeclaredResource): string[] {
    const { moves } = this.stack;
    const { instance } = resource;
    if (this.permissions.named.has(resource)) return [...this.blocks.keys()];
    if (!instance) return this.formerBlocks;
    const earlier = moves.earlierAddresses(instance.address);
    const wasElsewhere = moves.imported.has(instance.address) || earlier.some((each) => !KEYED_ADDRESS.test(each));
    return [...(wasElsewhere ? [STACK_KEY_BLOCK, ...this.formerBlocks] : []), ...topicBlocksOf(earlier)];
  }

  /** The key of a resource that is still declared is only ever moved for that resource itself. */
  private placesOf(addresses: readonly string[], blocks = [...this.blocks.keys()], own?: string): Place[] {
    const blocksFor = (address: string): string[] => (isInstanceAddress(address) ? [STACK_KEY_BLOCK] : blocks);
    return unique(addresses)
      .filter((address) => KEYED_ADDRESS.test(address) && (address === own || !this.stack.resources.has(address)))
      .flatMap((address) => blocksFor(address).map((block) => ({ block, address })))
      .filter((place) => this.blocks.has(place.block) && !this.usedPlaces.has(keyAddress(place)));
  }

  private release(places: readonly Place[]): void {
    const last = places.at(-1);
    if (last) this.moveThrough(places, { block: releasedBlock(last.block), address: last.address });
  }

  private moveThrough(places: readonly Place[], end: Place): void {
    places.forEach((place, index) => {
      this.usedPlaces.add(keyAddress(place));
      this.moved.push({ from: keyAddress(place), to: keyAddress(places[index + 1] ?? end) });
    });
  }
}
