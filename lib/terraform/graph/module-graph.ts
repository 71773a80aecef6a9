import { areInSiblingModules, blockOf, keyOf, moduleOf } from "../../model/address";
import type { Dependencies } from "../../model/resource";
import { isResourceType } from "../../model/resource-types";
import { cached, lazy } from "../../support/collections";
import { Reachability } from "../../support/reachability";
import { constantFlag, lifecycleArgument } from "../config/bodies";
import type { Module, ResourceBlock } from "../config/module";
import type { ModuleTree } from "../config/module-tree";
import { argumentsNode, isExitOf, Nodes } from "./nodes";

/** The starts and all that they lead to. */
function closureOf(starts: readonly string[], edgesOf: (node: string) => readonly string[]): Set<string> {
  const reached = new Set(starts);
  for (const node of reached) for (const next of edgesOf(node)) reached.add(next);
  return reached;
}

export function isCreateFirst({ body }: ResourceBlock): boolean {
  return constantFlag(lifecycleArgument(body, "create_before_destroy")) === true;
}

/** The order that references give the resources of a module tree, from a configuration or from a plan. */
export class ModuleGraph {
  private readonly nodes: Nodes;
  private readonly exits = new Map<string, string[]>();

  /** Most questions are answered by a resource's own references, and never need this. */
  private readonly paths = lazy(() => {
    const checked = this.blocksThat(({ type, isManaged }) => isManaged && isResourceType(type));
    return new Reachability(checked, this.nodes.edgesOf);
  });

  /** `create_before_destroy` spreads to everything that a block with it depends on. */
  private readonly createdFirst = lazy(() => closureOf(this.blocksThat(isCreateFirst), this.nodes.edgesOf));

  constructor(
    private readonly root: ModuleTree,
    /** Terraform makes a reference wait for its block in every instance of the module. OpenTofu does not. */
    private readonly ordersSiblings: boolean,
  ) {
    this.nodes = new Nodes(root);
  }

  dependenciesOf(address: string): Dependencies {
    const nodes = this.root.resourceAt(address) ? this.nodes.edgesOf(argumentsNode(blockOf(address))) : [];
    return { nodes, graph: this.nodes };
  }

  /**
   * Whether one resource instance is applied after another. A reference with a constant key orders only that key.
   * Undefined when a local value that a plan does not show could hold the reference.
   */
  orders(from: string, to: string): boolean | undefined {
    const isDirect = this.ordersSiblings || !areInSiblingModules(from, to);
    const starts = isDirect ? this.dependenciesOf(from).nodes : this.exitsOf(blockOf(from));
    const goals = [blockOf(to), blockOf(to) + keyOf(to)];
    if (goals.some((goal) => starts.includes(goal))) return true;
    const paths = this.paths();
    const sources = isDirect ? [argumentsNode(blockOf(from))] : starts;
    if (goals.some((goal) => sources.some((source) => paths.reaches(source, goal)))) return true;
    return this.mayHide(starts, blockOf(to)) ? undefined : false;
  }

  /** Whether a replacement is planned to create first, which is decided for the whole block. */
  createsFirst(address: string): boolean {
    return this.createdFirst().has(argumentsNode(blockOf(address)));
  }

  /** Whether a state would record `create_before_destroy`. A reference with a constant key gives it to that key alone. */
  recordsCreateFirst(address: string): boolean {
    const nodes = this.createdFirst();
    return nodes.size > 0 && (nodes.has(blockOf(address)) || nodes.has(blockOf(address) + keyOf(address)));
  }

  private blocksThat(matches: (block: ResourceBlock) => boolean): string[] {
    const byModule = new Map<Module, ResourceBlock[]>();
    return this.root.all().flatMap(({ module, prefix }) => {
      const blocks = cached(byModule, module, () => [...module.resources.values()].filter(matches));
      return blocks.map(({ address }) => prefix + address);
    });
  }

  /** What the goal itself depends on cannot depend on the goal, so a hidden local there does not count. */
  private mayHide(starts: readonly string[], goal: string): boolean {
    const { hidden, edgesOf } = this.nodes;
    if (hidden.size === 0) return false;
    const isOpen = (node: string): boolean => !this.paths().reaches(goal, node);
    const reached = closureOf(starts.filter(isOpen), (node) => edgesOf(node).filter(isOpen));
    return [...reached].some((node) => hidden.has(node));
  }

  /** A resource reaches another instance of its own module only through what the module is given. */
  private exitsOf(block: string): string[] {
    const { hidden, edgesOf } = this.nodes;
    const prefix = moduleOf(block);
    const isExit = (node: string): boolean => isExitOf(prefix, node) || hidden.has(node);
    const edgesInside = (node: string): readonly string[] => (isExitOf(prefix, node) ? [] : edgesOf(node));
    return cached(this.exits, block, () => [...closureOf([block], edgesInside)].filter(isExit));
  }
}
