import { blockOf, localAddress, moduleSteps } from "../../model/address";
import { cached } from "../../support/collections";
import type { Module, ModuleCall, ResourceBlock } from "./module";

/** The module that a call refers to. Undefined when it cannot be read. */
export type ModuleFinder = (caller: ModuleTree, call: ModuleCall) => Module | undefined;

/** A module at one place in the tree of calls. All instances of that call share it. */
export class ModuleTree {
  /** Such as `module.a.module.b.`, with no keys. It is empty for the root. */
  readonly prefix: string;
  private byName: Map<string, ModuleTree | null> | undefined;

  constructor(
    readonly module: Module,
    private readonly find: ModuleFinder,
    readonly parent?: ModuleTree,
    readonly call?: ModuleCall,
  ) {
    this.prefix = parent && call ? `${parent.prefix}module.${call.name}.` : "";
  }

  /** Undefined when there is no such call, or its module cannot be read. */
  child(name: string): ModuleTree | undefined {
    const read = (): ModuleTree | null => {
      const call = this.module.calls.get(name);
      const module = call && this.find(this, call);
      return module ? new ModuleTree(module, this.find, this, call) : null;
    };
    return cached((this.byName ??= new Map<string, ModuleTree | null>()), name, read) ?? undefined;
  }

  children(): ModuleTree[] {
    return [...this.module.calls.keys()].flatMap((name) => this.child(name) ?? []);
  }

  /** This module and every one below it that can be read. */
  all(): ModuleTree[] {
    const trees: ModuleTree[] = [this];
    for (const tree of trees) for (const child of tree.children()) trees.push(child);
    return trees;
  }

  /** The module that holds an address. */
  moduleAt(address: string): ModuleTree | undefined {
    return moduleSteps(address).reduce<ModuleTree | undefined>((tree, step) => tree?.child(callNameOf(step)), this);
  }

  resourceAt(address: string): ResourceBlock | undefined {
    return this.moduleAt(address)?.module.resources.get(blockOf(localAddress(address)));
  }
}

/** The name in a step of an address, such as `module.name["key"].`. */
export function callNameOf(step: string): string {
  return blockOf(step).slice("module.".length, -1);
}
