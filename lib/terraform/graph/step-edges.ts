import { blockOf, keyOf, localAddress, moduleOf, withoutKey } from "../../model/address";
import type { Dependencies } from "../../model/resource";
import { cached } from "../../support/collections";

/** A step of the apply, or a junction that only passes edges on. */
export interface StepNode {
  readonly waitsFor: StepNode[];
}

export interface StepAt {
  readonly address: string;
  readonly node: StepNode;
}

export interface EdgeOptions {
  /** Which end of a dependency waits for the other. */
  readonly waiting: "dependent" | "dependency";
  /** A reference with a constant key means that instance alone. In a state, a dependency is always a whole block. */
  readonly followsKeys?: boolean;
}

function newJunction(): StepNode {
  return { waitsFor: [] };
}

/** Terraform draws no edge between two instances of one module, so there a block means the one in the same instance. */
function seenFrom(module: string, address: string): string {
  if (!module.includes("[") || moduleOf(address) !== blockOf(module)) return address;
  return module + localAddress(address);
}

/**
 * Draws the edges of one kind, from steps to the steps of all that they depend on. Terraform draws an edge for every
 * pair, which is quadratic for two large blocks or one long chain. Junctions give the same paths in linear size.
 */
export class StepEdges {
  /** One junction for the steps of each block, and one for those of each key. */
  private readonly stepsByAddress = new Map<string, StepNode>();
  /** One junction for each node of a dependency graph, as seen from each module instance. */
  private readonly junctions = new Map<Dependencies["graph"], Map<string, StepNode>>();

  constructor(
    dependencySteps: readonly StepAt[],
    private readonly options: EdgeOptions,
  ) {
    for (const { address, node } of dependencySteps) {
      const names = new Set([blockOf(address), withoutKey(address)]);
      if (options.followsKeys) names.add(address).add(blockOf(address) + keyOf(address));
      for (const name of names) this.connect(cached(this.stepsByAddress, name, newJunction), node);
    }
  }

  add(dependent: StepAt, { nodes, graph }: Dependencies): void {
    const module = moduleOf(dependent.address);
    if (!graph) {
      for (const name of nodes) this.connect(dependent.node, this.stepsAt(name, module));
      return;
    }
    const junctions = cached(this.junctions, graph, () => new Map<string, StepNode>());
    const scope = module.includes("[") ? module : "";
    const pending: [StepNode, readonly string[]][] = [[dependent.node, nodes]];
    for (const [from, names] of pending) {
      for (const name of names) {
        const junction = cached(junctions, scope + name, () => {
          const added = newJunction();
          this.connect(added, this.stepsAt(name, scope));
          pending.push([added, graph.edgesOf(name)]);
          return added;
        });
        this.connect(from, junction);
      }
    }
  }

  /** When the key that a reference names has no step, Terraform takes the reference to mean the whole block. */
  private stepsAt(name: string, module: string): StepNode | undefined {
    const address = this.options.followsKeys && this.stepsByAddress.has(name) ? name : withoutKey(name);
    return this.stepsByAddress.get(seenFrom(module, address));
  }

  private connect(dependent: StepNode, dependency: StepNode | undefined): void {
    if (!dependency) return;
    if (this.options.waiting === "dependent") dependent.waitsFor.push(dependency);
    else dependency.waitsFor.push(dependent);
  }
}
