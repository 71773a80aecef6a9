import type { Targeting } from "../analysis/targets";
import type { TextEdit } from "../model/fix";
import { blockOf, moduleOf, moduleSteps } from "../model/address";
import { groupBy, only, unique } from "../support/collections";
import { DependencyGraph } from "../support/dependency-graph";
import { CALL_ARGUMENTS, type ResourceBlock } from "../terraform/config/module";
import { callNameOf, type ModuleTree } from "../terraform/config/module-tree";
import { addDependencies, hclRangeOf, isOwnModule, replacement, textOf } from "../terraform/edit/hcl-edits";
import { argumentsNode, contentsNode, Nodes, variableNode } from "../terraform/graph/nodes";
import type { Body, Expression } from "../terraform/syntax/tree";
import type { Proposal } from "./proposal";

/** One edge that a fix adds to the reference graph. */
interface NewEdge {
  readonly group: Targeting;
  readonly from: string;
  readonly to: string;
  /** The edit that puts a reference in place of a name, or else the address to add to `depends_on`. */
  readonly by: TextEdit | string;
}

/** Whether the block makes exactly one topic, whose name is always the one that is written. */
function isPlainTopic({ body }: ResourceBlock): boolean {
  const [lifecycle] = body.blocks("lifecycle", 0);
  const hasAny = (inside: Body | undefined, names: string[]): boolean => names.some((name) => inside?.attribute(name));
  return !hasAny(body, ["count", "for_each"]) && !hasAny(lifecycle?.body, ["enabled", "ignore_changes"]);
}

/** Only the very same expression has the topic's name with every var file and in every instance of the module. */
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
function edgeThroughCall(group: Targeting, root: ModuleTree): NewEdge | undefined {
  const { address } = group.target;
  const [tree, topic] = [root.moduleAt(address), root.resourceAt(address)];
  const call = tree?.module.calls.get(callTowards(group.address, moduleOf(address)) ?? "");
  if (!tree || !topic || !call || !isOwnModule(tree)) return undefined;
  const names = call.body.names().filter((name) => !CALL_ARGUMENTS.includes(name));
  const edges = names.flatMap((name) => {
    const by = referenceInPlaceOf(call.body.attribute(name)?.expression, topic);
    return by
      ? [{ group, from: variableNode(`${tree.prefix}module.${call.name}.`, name), to: blockOf(address), by }]
      : [];
  });
  return only(edges);
}

/** The topic is in the group's own module, or in one that it calls. */
function edgeFromGroup(group: Targeting, root: ModuleTree): NewEdge | undefined {
  const { address } = group.target;
  const [tree, block, topic] = [root.moduleAt(group.address), root.resourceAt(group.address), root.resourceAt(address)];
  if (!tree || !block || !topic || !isOwnModule(tree)) return undefined;
  const from = argumentsNode(blockOf(group.address));
  if (moduleOf(address) === moduleOf(group.address)) {
    const [policy] = block.body.blocks("consume_retry_policy", 0);
    const reference = referenceInPlaceOf(policy?.body.attribute("dead_letter_target_topic")?.expression, topic);
    return { group, from, to: blockOf(address), by: reference ?? topic.address };
  }
  const call = callTowards(address, moduleOf(group.address));
  if (call === undefined) return undefined;
  return { group, from, to: contentsNode(`${tree.prefix}module.${call}.`), by: `module.${call}` };
}

/** A new edge can only close a cycle if its target already waits for the start of some new edge. */
function withoutCycles(edges: readonly NewEdge[], root: ModuleTree): readonly NewEdge[] {
  const graph = new DependencyGraph(new Nodes(root).edgesOf);
  const starts = new Set(edges.map(({ from }) => from));
  const reachesAStart = (targets: string[]): boolean => graph.reaches(targets, (node) => starts.has(node));
  return reachesAStart(edges.map(({ to }) => to)) ? edges.filter(({ to }) => !reachesAStart([to])) : edges;
}

function dependsOnFixes(edges: readonly NewEdge[], root: ModuleTree): Proposal[] {
  return [...groupBy(edges, ({ group }) => root.resourceAt(group.address)?.syntax)].flatMap(([block, ofBlock]) => {
    const addresses = unique(ofBlock.flatMap(({ by }) => (typeof by === "string" ? by : [])));
    const edit = block && addDependencies(block, addresses);
    return edit
      ? ofBlock.map(({ group }) => ({ subject: group, description: "Add the topic to depends_on", edit }))
      : [];
  });
}

/** Makes groups wait for their dead-letter topics, in one root module in HCL. */
export function dependencyFixes(groups: readonly Targeting[], root: ModuleTree): Proposal[] {
  const candidates = groups.flatMap((group) => edgeFromGroup(group, root) ?? edgeThroughCall(group, root) ?? []);
  const edges = withoutCycles(candidates, root);
  const references = edges.flatMap(({ group, by }) =>
    typeof by === "string" ? [] : { subject: group, description: "Refer to the topic's topic_name", edit: by },
  );
  return [
    ...references,
    ...dependsOnFixes(
      edges.filter(({ by }) => typeof by === "string"),
      root,
    ),
  ];
}
