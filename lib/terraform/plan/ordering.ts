import { areInSiblingModules, blockOf, keyOf, moduleOf } from "../../model/address";
import { GROUP } from "../../model/resource-types";
import { TARGET_PATH } from "../../service/provider";
import type { Dependencies, Resource } from "../../model/resource";
import { listOf, own, stringsOf, type Values } from "../../model/values";
import { DependencyGraph } from "../../support/dependency-graph";
import { expressionAt, parseReference, referencesInside, referencesOf, type Module, type Modules } from "./modules";

// A node is a module's prefix, a line break, and one of: a resource, `var.x`, `local.x`, `output.x`, CALL or WHOLE.
/** What everything in a module waits for: its block's `depends_on`, `count` and `for_each`. */
const CALL = "call.";
/** Everything in a module. */
const WHOLE = "whole.";
const NO_RESOURCE = ["each", "count", "path", "terraform", "self", ""];

const nodeIn = (module: Module, local: string): string => `${module.prefix}\n${local}`;

function nodeOf(address: string): string {
  const block = blockOf(address);
  const prefix = moduleOf(block);
  return `${prefix}\n${block.slice(prefix.length)}`;
}

function nodesFor(module: Module, references: readonly string[]): string[] {
  return references.flatMap((reference) => {
    const { type, name, key, attribute } = parseReference(reference);
    if (NO_RESOURCE.includes(type)) return [];
    if (type !== "module") return nodeIn(module, `${type}.${name}${type === "var" || type === "local" ? "" : key}`);
    const child = module.child(name);
    return child ? nodeIn(child, attribute === undefined ? WHOLE : `output.${attribute}`) : [];
  });
}

function metaReferences(block: Values): string[] {
  return [
    ...referencesOf(block.count_expression),
    ...referencesOf(block.for_each_expression),
    ...stringsOf(block.depends_on),
  ];
}

/** The usual case, which needs no search. */
function refersDirectly(block: Values, from: Resource, to: Resource): boolean {
  const prefix = moduleOf(from.address);
  const references = own(expressionAt(block, TARGET_PATH), "references");
  return to.address.startsWith(prefix) && listOf(references)[0] === `${to.address.slice(prefix.length)}.topic_name`;
}

/** The order of creation that a plan's configuration shows. */
export class Ordering {
  private readonly graph = new DependencyGraph((node) => this.edgesOf(node));

  /** The same graph, with each resource named by its address. */
  private readonly byAddress = new DependencyGraph((node) =>
    this.graph
      .edgesOf(node.includes("\n") ? node : nodeOf(node))
      .map((next) => (/\n(var|local|output|call|whole)\./.test(next) ? next : next.replace("\n", ""))),
  );

  constructor(
    private readonly modules: Modules,
    /** Terraform makes a reference wait for its block in every instance of the module. OpenTofu does not. */
    private readonly ordersSiblings: boolean,
  ) {}

  dependenciesOf(address: string): Dependencies {
    return { nodes: this.byAddress.edgesOf(blockOf(address)), graph: this.byAddress };
  }

  /** Undefined when a local or a dynamic block, neither of which a plan shows, could hold the reference. */
  orders(from: Resource, to: Resource): boolean | undefined {
    const block = this.modules.blockAt(from.address);
    if (!block) return undefined;
    if (refersDirectly(block, from, to)) return true;
    const goal = nodeOf(to.address);
    const edges = this.graph.edgesOf(nodeOf(from.address));
    const keyedGoal = goal + keyOf(to.address);
    const starts =
      !this.ordersSiblings && areInSiblingModules(from.address, to.address) ? this.waysOut(from, edges) : edges;
    if (this.graph.reaches(starts, (node) => node === goal || node === keyedGoal)) return true;
    if (from.type === GROUP && !own(block.expressions, "consume_retry_policy")) return undefined;
    // What the goal itself depends on cannot depend on the goal.
    const upstream = this.graph.closure(this.graph.edgesOf(goal));
    return this.graph.reaches(starts, (node) => node.includes("\nlocal."), upstream) ? undefined : false;
  }

  /** A resource reaches another instance of its own module only through what the module is given. */
  private waysOut(from: Resource, edges: readonly string[]): string[] {
    const prefix = blockOf(moduleOf(from.address));
    const isWayOut = (node: string): boolean =>
      ["var.", "local.", CALL].some((kind) => node.startsWith(`${prefix}\n${kind}`));
    return [...this.graph.closure(edges)].filter(isWayOut);
  }

  private edgesOf(node: string): string[] {
    const split = node.indexOf("\n");
    const module = this.modules.at(node.slice(0, split));
    const local = blockOf(node.slice(split + 1));
    if (!module) return [];
    const { parent, call } = module;
    const entered = parent ? [nodeIn(module, CALL)] : [];
    const name = local.slice(local.indexOf(".") + 1);
    if (local === CALL) return parent ? [...nodesFor(parent, metaReferences(call)), nodeIn(parent, CALL)] : [];
    if (local === WHOLE) {
      const outputs = Object.keys(module.outputs).map((output) => `output.${output}`);
      const children = nodesFor(
        module,
        module.childNames.map((child) => `module.${child}`),
      );
      return [...[...module.resources.keys(), ...outputs].map((each) => nodeIn(module, each)), ...children, ...entered];
    }
    if (local.startsWith("var."))
      return parent ? [...nodesFor(parent, referencesOf(own(call.expressions, name))), ...entered] : [];
    if (local.startsWith("output.")) {
      const output = own(module.outputs, name);
      return [
        ...nodesFor(module, [...referencesOf(own(output, "expression")), ...stringsOf(own(output, "depends_on"))]),
        ...entered,
      ];
    }
    const block = module.resources.get(local);
    return block
      ? [...nodesFor(module, [...referencesInside(block.expressions), ...metaReferences(block)]), ...entered]
      : [];
  }
}
