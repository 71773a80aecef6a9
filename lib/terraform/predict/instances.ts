import { moduleSteps } from "../../model/address";
import type { UnknownCause } from "../../model/possible-loss";
import { cached, indexBy } from "../../support/collections";
import type { Module, ResourceBlock } from "../config/module";
import { callNameOf, type ModuleTree } from "../config/module-tree";
import type { UnknownValue } from "../eval/value";
import type { Expansion, Repetition } from "./expansion";
import type { BlockInstance, ModuleInstance } from "./module-instance";

/** A block whose instances are unknown, or a module that cannot be read. */
export interface UnknownPart {
  readonly address: string;
  readonly kind: "repetition" | "module";
  readonly causes: readonly UnknownCause[];
  /** Stands for what decides it: the value of `count` or `for_each`, or the module's source and arguments. */
  fingerprint(): string;
  /** What it holds, with a placeholder for each unknown key. */
  readonly contents: Instances;
}

export interface Instances {
  readonly blocks: BlockInstance[];
  readonly unknownParts: UnknownPart[];
}

function repetitionPart(address: string, { causes, identity }: UnknownValue): UnknownPart {
  return {
    address,
    kind: "repetition",
    causes,
    fingerprint: () => identity,
    contents: { blocks: [], unknownParts: [] },
  };
}

/** Where the instances of an expansion belong. */
function listFor(found: Instances, address: string, { value }: Expansion): Instances {
  if (value?.kind !== "unknown") return found;
  const part = repetitionPart(address, value);
  found.unknownParts.push(part);
  return part.contents;
}

function unreadModule(module: ModuleInstance, name: string, fingerprint: () => string): UnknownPart {
  const address = `${module.prefix}module.${name}`;
  const causes = [{ kind: "module", name: address } as const];
  return { address, kind: "module", causes, fingerprint, contents: { blocks: [], unknownParts: [] } };
}

/** The instances of the wanted blocks in all modules. A module that has no such block is not evaluated. */
export function findInstances(root: ModuleInstance, isWanted: (block: ResourceBlock) => boolean): Instances {
  const wanted = new Map<Module, ResourceBlock[]>();
  const neededByTree = new Map<ModuleTree, boolean>();
  const wantedIn = (module: Module): ResourceBlock[] =>
    cached(wanted, module, () => [...module.resources.values()].filter(isWanted));
  const isNeeded = (tree: ModuleTree | undefined): boolean =>
    !tree ||
    cached(neededByTree, tree, () => {
      return (
        wantedIn(tree.module).length > 0 || [...tree.module.calls.keys()].some((name) => isNeeded(tree.child(name)))
      );
    });

  const visit = (module: ModuleInstance, found: Instances): Instances => {
    for (const block of wantedIn(module.tree.module)) {
      const expansion = module.expansionOf(block.address, block.body);
      const { blocks } = listFor(found, module.prefix + block.address, expansion);
      for (const { address, key, scope } of expansion.repetitions) blocks.push({ address, key, scope, block });
    }
    for (const [name, call] of module.tree.module.calls) {
      const tree = module.tree.child(name);
      if (!tree) found.unknownParts.push(unreadModule(module, name, () => module.fingerprintOfCall(call)));
      if (!tree || !isNeeded(tree)) continue;
      const expansion = module.expansionOf(`module.${name}`, call.body);
      const list = listFor(found, `${module.prefix}module.${name}`, expansion);
      for (const repetition of expansion.repetitions) visit(module.childFor(tree, repetition), list);
    }
    return found;
  };
  return visit(root, { blocks: [], unknownParts: [] });
}

const byAddress = new WeakMap<Expansion, Map<string, Repetition>>();

function repetitionAt(expansion: Expansion, address: string): Repetition | undefined {
  return cached(byAddress, expansion, () => indexBy(expansion.repetitions, (each) => each.address)).get(address);
}

/** The expansion of each module call on the way to an address, and then of its block, as far as they exist. */
export function expansionsTo(root: ModuleInstance, address: string): Expansion[] {
  const expansions: Expansion[] = [];
  let module = root;
  for (const step of moduleSteps(address)) {
    const tree = module.tree.child(callNameOf(step));
    if (!tree?.call) return expansions;
    const expansion = module.expansionOf(`module.${tree.call.name}`, tree.call.body);
    expansions.push(expansion);
    const repetition = repetitionAt(expansion, module.prefix + step.slice(0, -1));
    if (!repetition) return expansions;
    module = module.childFor(tree, repetition);
  }
  const block = root.tree.resourceAt(address);
  return block ? [...expansions, module.expansionOf(block.address, block.body)] : expansions;
}

/** One instance of a block, evaluating only the modules on the way to it. */
export function instanceAt(root: ModuleInstance, address: string): BlockInstance | undefined {
  const block = root.tree.resourceAt(address);
  const expansion = block && expansionsTo(root, address).at(-1);
  const repetition = expansion && repetitionAt(expansion, address);
  return block && repetition && { ...repetition, block };
}
