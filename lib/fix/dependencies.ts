import type { GroupWithTarget } from "../analysis/targets";
import type { TextEdit } from "../model/fix";
import { blockOf, moduleOf, moduleSteps } from "../model/address";
import { groupBy, only, unique } from "../support/collections";
import { cyclicComponents } from "../support/cycles";
import { CALL_ARGUMENTS, type ResourceBlock } from "../terraform/config/module";
import { callNameOf, type ModuleTree } from "../terraform/config/module-tree";
import { addDependencies, hclRangeOf, isOwnModule, replacement, textOf } from "../terraform/edit/hcl-edits";
import { argumentsNode, contentsNode, Nodes, variableNode } from "../terraform/graph/nodes";
import type { Body, Expression } from "../terraform/syntax/tree";
import type { Proposal } from "./proposal";

/** One edge that a fix adds to the reference graph, by a reference or by `depends_on`. */
interface NewEdge {
  readonly group: GroupWithTarget;
  readonly from: string;
  readonly to: string;
  /** The edit that puts a reference in place of a name. */
  readonly reference?: TextEdit;
  /** The address to add to `depends_on`, where no reference is possible. */
  readonly dependency?: string;
}

/** Whether the block makes exactly one topic, whose name is always the one that is written. */
function isPlainTopic({ body }: ResourceBlock): boolean {
  const [lifecycle] = body.blocks("lifecycle", 0);
  const hasAny = (inside: Body | undefined, names: string[]): boolean => names.some((name) => inside?.attribute(name));
  return !hasAny(body, ["count", "for_each"]) && !hasAny(lifecycle?.body, ["enabled", "ignore_changes"]);
}

/** The two expressions must be the same text. Equal values could differ with another var file or module instance. */
function referenceInPlaceOf(expression: Expression | undefined, topic: ResourceBlock): TextEdit | undefined {
  const written = hclRangeOf(expression);
  const name = hclRangeOf(topic.body.attribute("topic_name")?.expression);
  if (!written || !name || textOf(written) !== textOf(name) || !isPlainTopic(topic)) return undefined;
  return replacement(written, `${topic.address}.topic_name`);
}

/** The name of the first module call on the way from one module instance down to an address below it. */
function callTowards(address: string, from: string): string | undefined {
  const [step] = address.startsWith(from) ? moduleSteps(address.slice(from.length)) : [];
  return step && callNameOf(step);
}

/** The group is in a module that the topic's module calls, so the call can pass the name as a reference. */
function edgeThroughCall(group: GroupWithTarget, root: ModuleTree): NewEdge | undefined {
  const { address } = group.target;
  const tree = root.moduleAt(address);
  const topic = root.resourceAt(address);
  const call = tree?.module.calls.get(callTowards(group.address, moduleOf(address)) ?? "");
  if (!tree || !topic || !call || !isOwnModule(tree)) return undefined;
  const names = call.body.names().filter((name) => !CALL_ARGUMENTS.includes(name));
  const edges = names.flatMap((name) => {
    const reference = referenceInPlaceOf(call.body.attribute(name)?.expression, topic);
    const from = variableNode(`${tree.prefix}module.${call.name}.`, name);
    return reference ? [{ group, from, to: blockOf(address), reference }] : [];
  });
  return only(edges);
}

/** The topic is in the group's own module, or in one that it calls. */
function edgeFromGroup(group: GroupWithTarget, root: ModuleTree): NewEdge | undefined {
  const { address } = group.target;
  const tree = root.moduleAt(group.address);
  const block = root.resourceAt(group.address);
  const topic = root.resourceAt(address);
  if (!tree || !block || !topic || !isOwnModule(tree)) return undefined;
  const from = argumentsNode(blockOf(group.address));
  if (moduleOf(address) === moduleOf(group.address)) {
    const [policy] = block.body.blocks("consume_retry_policy", 0);
    const reference = referenceInPlaceOf(policy?.body.attribute("dead_letter_target_topic")?.expression, topic);
    const edge = { group, from, to: blockOf(address) };
    return reference ? { ...edge, reference } : { ...edge, dependency: topic.address };
  }
  const call = callTowards(address, moduleOf(group.address));
  if (call === undefined) return undefined;
  return { group, from, to: contentsNode(`${tree.prefix}module.${call}.`), dependency: `module.${call}` };
}

/** Leaves out each edge that would be part of a cycle if all of them were added. */
function withoutCycles(edges: readonly NewEdge[], root: ModuleTree): NewEdge[] {
  const { edgesOf } = new Nodes(root);
  const added = groupBy(edges, ({ from }) => from);
  const successorsOf = (node: string): string[] => [...edgesOf(node), ...(added.get(node) ?? []).map(({ to }) => to)];
  const cycles = cyclicComponents(added.keys(), successorsOf);
  const cycleOf = new Map(cycles.flatMap((nodes) => nodes.map((node) => [node, nodes] as const)));
  return edges.filter(({ from, to }) => !cycleOf.has(from) || cycleOf.get(from) !== cycleOf.get(to));
}

function referenceFixes(edges: readonly NewEdge[]): Proposal[] {
  const description = "Refer to the topic's topic_name";
  return edges.flatMap(({ group, reference }) => (reference ? { subject: group, description, edit: reference } : []));
}

/** The groups of one block share one edit. */
function dependsOnFixes(edges: readonly NewEdge[], root: ModuleTree): Proposal[] {
  const withDependency = edges.filter(({ dependency }) => dependency !== undefined);
  const byBlock = groupBy(withDependency, ({ group }) => root.resourceAt(group.address)?.syntax);
  return [...byBlock].flatMap(([block, ofBlock]) => {
    const addresses = unique(ofBlock.flatMap(({ dependency }) => dependency ?? []));
    const edit = block && addDependencies(block, addresses);
    if (!edit) return [];
    return ofBlock.map(({ group }) => ({ subject: group, description: "Add the topic to depends_on", edit }));
  });
}

/** Makes groups wait for their dead-letter topics, in one root module in HCL. */
export function dependencyFixes(groups: readonly GroupWithTarget[], root: ModuleTree): Proposal[] {
  const candidates = groups.flatMap((group) => edgeFromGroup(group, root) ?? edgeThroughCall(group, root) ?? []);
  const edges = withoutCycles(candidates, root);
  return [...referenceFixes(edges), ...dependsOnFixes(edges, root)];
}
