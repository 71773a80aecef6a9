import type { ApplyGraph, ApplyStep, Order } from "../../model/apply-graph";
import { isDestroyed, type Stack } from "../../model/resource";
import { GROUP, TOPIC } from "../../model/resource-types";
import { cached, lazy } from "../../support/collections";
import { StepGraph, type LifecycleAssumption } from "./step-graph";

const YES: Order = { answer: "yes" };

/** Besides on everywhere and off everywhere, the mixes that help most to destroy a group before a topic. */
const ASSUMPTIONS: readonly LifecycleAssumption[] = [
  () => true,
  () => false,
  ({ type }) => type === TOPIC,
  ({ type }) => type !== GROUP,
];

interface StackGraphs {
  readonly certain: StepGraph;
  /** What the graph would be under each assumption about the `create_before_destroy` that the input hides. */
  readonly possible: () => readonly StepGraph[];
}

function graphsOf(stack: Stack): StackGraphs {
  const changes = [...stack.resources, ...stack.references.otherChanges()];
  const hidesLifecycle = changes.some((change) => isDestroyed(change) && change.createBeforeDestroy === undefined);
  const assumptions = hidesLifecycle ? ASSUMPTIONS : [];
  return {
    certain: new StepGraph(stack, changes),
    possible: lazy(() => assumptions.map((assumed) => new StepGraph(stack, changes, assumed))),
  };
}

function orderIn(graph: StepGraph, first: ApplyStep, second: ApplyStep): Order {
  const isOpposite = graph.waitsFor(first, second);
  if (graph.waitsFor(second, first)) return isOpposite ? { answer: "no", reason: "cycle" } : YES;
  return { answer: "no", reason: isOpposite ? "opposite-order" : "no-dependency" };
}

/** Builds the graph of a stack only when a question needs it. A reference alone settles most of them. */
export class PredictedApplyGraph implements ApplyGraph {
  private readonly graphs = new Map<Stack, StackGraphs>();

  order(first: ApplyStep, second: ApplyStep): Order {
    const { stack } = second.resource;
    const areWrites = first.operation === "write" && second.operation === "write";
    const isReferenced = areWrites ? stack.references.dependsOn(second.resource, first.resource) : false;
    if (isReferenced) return YES;
    const order: Order =
      first.resource.stack === stack
        ? this.orderInStack(stack, first, second)
        : { answer: "no", reason: "other-stack" };
    if (order.answer !== "yes" && isReferenced === undefined)
      return { answer: "unknown", reason: "reference-not-shown" };
    return order;
  }

  private orderInStack(stack: Stack, first: ApplyStep, second: ApplyStep): Order {
    const { certain, possible } = cached(this.graphs, stack, () => graphsOf(stack));
    const order = orderIn(certain, first, second);
    if (order.answer === "yes" || order.reason !== "no-dependency") return order;
    const mayHold = possible().some((graph) => orderIn(graph, first, second).answer === "yes");
    return mayHold ? { answer: "unknown", reason: "lifecycle-not-shown" } : order;
  }
}
