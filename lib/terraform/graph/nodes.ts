import { moduleOf, withoutKey } from "../../model/address";
import { cached } from "../../support/collections";
import type { ModuleTree } from "../config/module-tree";
import type { Body, Reference } from "../syntax/tree";
import { referencesInBody, referencesOfAttribute, referencesUnder } from "./body-references";
import { moduleTarget, resourceTarget } from "./targets";

// A node is its module's prefix, with no keys, and then a resource's address or one of the names below. A resource
// has a key when the reference to it has a constant one.
const VARIABLE = "(variable) ";
const LOCAL = "(local) ";
const OUTPUT = "(output) ";
/** A module that cannot be read. What it gives out may come from anything that it is given. */
const UNREAD_MODULE = "(unread module) ";
/** What the keys of a resource block share. */
const ARGUMENTS = "(arguments) ";
/** What everything in a module waits for: its call's `depends_on`, `count` and `for_each`. */
const ENTRY = "(entry) ";
/** Everything in a module. */
const CONTENTS = "(contents) ";

const KIND = /^\([a-z ]+\) /;
const ENTRY_ARGUMENTS = ["count", "for_each", "depends_on", "lifecycle"];

/** The node that a resource block leads to, whichever of its keys is referred to. */
export function argumentsNode(block: string): string {
  const prefix = moduleOf(block);
  return prefix + ARGUMENTS + block.slice(prefix.length);
}

/** A variable of the module with this prefix. */
export function variableNode(prefix: string, name: string): string {
  return prefix + VARIABLE + name;
}

/** All that is in the module with this prefix. */
export function contentsNode(prefix: string): string {
  return prefix + CONTENTS;
}

/** Whether the node is a way from the inside of a module to its caller. */
export function isExitOf(prefix: string, node: string): boolean {
  return node.startsWith(prefix + VARIABLE) || node === prefix + ENTRY;
}

function targetOf(tree: ModuleTree, reference: Reference): string | undefined {
  const [root, name] = reference;
  if (root === "var") return tree.prefix + VARIABLE + name;
  if (root === "local") return tree.prefix + LOCAL + name;
  if (root !== "module") {
    const target = resourceTarget(tree, reference);
    return target && tree.prefix + target.block.address + target.key;
  }
  const { child, output } = moduleTarget(tree, reference);
  if (!child) return tree.prefix + UNREAD_MODULE + name;
  return child.prefix + (output === undefined ? CONTENTS : OUTPUT + output);
}

/** What something in a module waits for, given its references. */
function edgesFor(tree: ModuleTree, references: readonly Reference[]): string[] {
  const nodes = references.flatMap((reference) => targetOf(tree, reference) ?? []);
  return tree.parent ? [...nodes, tree.prefix + ENTRY] : nodes;
}

function edgesOfBody(tree: ModuleTree, body: Body | undefined): string[] {
  return edgesFor(tree, body ? referencesInBody(body) : []);
}

function edgesIntoCaller({ parent, call }: ModuleTree, names: readonly string[]): string[] {
  if (!parent || !call) return [];
  return edgesFor(
    parent,
    names.flatMap((name) => referencesUnder(call.body, name)),
  );
}

function contentsOf(tree: ModuleTree): string[] {
  const { resources, outputs } = tree.module;
  const names = [...resources.keys(), ...[...outputs.keys()].map((name) => OUTPUT + name), ENTRY];
  return [...names.map((name) => tree.prefix + name), ...tree.children().map(({ prefix }) => prefix + CONTENTS)];
}

/** The things in a module tree that Terraform puts in order, and what each refers to. Both are found on demand. */
export class Nodes {
  /** The local values met so far whose definitions a plan does not show. */
  readonly hidden = new Set<string>();
  private readonly edges = new Map<string, readonly string[]>();

  constructor(private readonly root: ModuleTree) {}

  readonly edgesOf = (node: string): readonly string[] => cached(this.edges, node, () => this.findEdges(node));

  private findEdges(node: string): string[] {
    const tree = this.root.moduleAt(node);
    if (!tree) return [];
    const { module, prefix } = tree;
    const kind = KIND.exec(node.slice(prefix.length))?.[0] ?? "";
    const name = node.slice(prefix.length + kind.length);
    switch (kind) {
      case ARGUMENTS:
        return edgesOfBody(tree, module.resources.get(name)?.body);
      case OUTPUT:
        return edgesOfBody(tree, module.outputs.get(name));
      case UNREAD_MODULE:
        return edgesOfBody(tree, module.calls.get(name)?.body);
      case VARIABLE:
        return tree.parent ? [...edgesIntoCaller(tree, [name]), prefix + ENTRY] : [];
      case ENTRY:
        return edgesIntoCaller(tree, ENTRY_ARGUMENTS);
      case CONTENTS:
        return contentsOf(tree);
      case LOCAL:
        if (!module.locals) this.hidden.add(node);
        return edgesFor(tree, referencesOfAttribute(module.locals?.get(name)));
      default:
        return [prefix + ARGUMENTS + withoutKey(name)];
    }
  }
}
