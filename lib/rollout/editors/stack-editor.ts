import type { ConfigurationInput } from "../../inputs/input";
import { blockOf, moduleOf, moduleSteps } from "../../model/address";
import type { Resource } from "../../model/resource";
import type { Instance } from "../../model/topology";
import type { ArgumentPath, Values } from "../../model/values";

/** That a group reads a topic. The provider has no argument for this, so it goes into the metadata. */
export interface Subscription {
  readonly group: string;
  readonly topic: string;
  readonly discard: string | undefined;
}

/** Edits a copy of one stack's wanted configuration into a step. Values are given as Terraform JSON writes them. */
export interface StackEditor {
  /** The edited configuration. */
  toInput(): ConfigurationInput;
  /** Whether blocks can be added and changed in a module, given by the start of its addresses. */
  canEdit(module: string): boolean;
  hasBlock(address: string): boolean;
  /** An argument as it is written, in the wanted configuration or else in the older one. */
  argumentOf(address: string, name: string): unknown;
  addResource(address: string, body: Values): void;
  /** Sets an argument for one instance. The others of a `count` or `for_each` keep their own expression. */
  setArgument(address: string, path: ArgumentPath, value: unknown): void;
  addDependency(address: string, dependency: string): void;
  createFirst(address: string): void;
  /** Turns off `create_before_destroy` in the block, and in every block that depends on it. */
  destroyFirst(resource: Resource): void;
  addBlock(type: "moved" | "removed" | "import", body: Values): void;
  /** Deletes the `removed` block of the address. */
  keepManaging(address: string): void;
  addSubscription(instance: Instance, subscription: Subscription): void;
}

/** An address that no block has, in the same module as the neighbour. */
export function freeAddress(editor: StackEditor, neighbour: Resource, type: string, name: string): string {
  const identifier = name.replace(/[^\w-]+/g, "_").replace(/^(?=[\d-])/, "_");
  let address = `${moduleOf(neighbour.address)}${type}.${identifier}`;
  while (editor.hasBlock(address)) address += "_";
  return address;
}

/**
 * `depends_on` can only name what is in its own module. This gives the block, by its full address, and the entry that
 * make one resource wait for another, in the innermost module that holds both.
 */
export function dependencyBetween(from: string, to: string): { block: string; dependency: string } {
  const [fromBlock, toBlock] = [blockOf(from), blockOf(to)];
  let shared = "";
  for (const step of moduleSteps(fromBlock)) {
    if (!toBlock.startsWith(shared + step)) break;
    shared += step;
  }
  const outermost = (address: string): string => address.slice(shared.length).split(".").slice(0, 2).join(".");
  return { block: shared + outermost(fromBlock), dependency: outermost(toBlock) };
}
