import type { ApplyStep } from "../../model/apply-graph";
import { isCreated, isDestroyed, type Dependencies, type PlannedChange, type Stack } from "../../model/resource";
import { indexBy } from "../../support/collections";
import { Reachability } from "../../support/reachability";
import { StepEdges, type EdgeOptions, type StepAt, type StepNode } from "./step-edges";

interface Step extends StepAt {
  readonly change: PlannedChange;
}

/** Stands for `create_before_destroy` where the input does not show it. */
export type LifecycleAssumption = (change: PlannedChange) => boolean;

function stepsOf(changes: readonly PlannedChange[]): Step[] {
  return changes.map((change) => ({ change, address: change.address, node: { waitsFor: [] } }));
}

function isWritten(change: PlannedChange): boolean {
  return isCreated(change) || change.action === "update";
}

/** The steps of one stack's apply, with the edges that Terraform and OpenTofu both draw between them. */
export class StepGraph {
  private readonly steps: Record<ApplyStep["operation"], Map<PlannedChange, Step>>;
  private readonly paths: Reachability<StepNode>;

  /** Without an assumption, a destroy step with a hidden lifecycle has no edge to or from a write, so every path is certain. */
  constructor(
    private readonly stack: Stack,
    changes: readonly PlannedChange[],
    assumed?: LifecycleAssumption,
  ) {
    const writes = stepsOf(changes.filter(isWritten));
    const destroys = stepsOf(changes.filter(isDestroyed));
    const earlyDestroys = destroys.filter(({ change }) => (change.createBeforeDestroy ?? assumed?.(change)) === false);
    const lateDestroys = destroys.filter(({ change }) => (change.createBeforeDestroy ?? assumed?.(change)) === true);

    // A resource is written after what it refers to, and destroyed before what it depends on.
    const references = new StepEdges(writes, { waiting: "dependent", followsKeys: true });
    for (const step of writes) references.add(step, stack.references.configured(step.address));
    this.connect(destroys, destroys, "dependency");

    // A destroy comes before the writes at either end of a dependency. `create_before_destroy` puts it after them.
    this.connect(writes, earlyDestroys, "dependent");
    this.connect(earlyDestroys, writes, "dependency");
    this.connect(writes, lateDestroys, "dependency");
    this.connect(lateDestroys, writes, "dependent");

    // The same holds for the write at its own address.
    const writeAt = indexBy(writes, (step) => step.address);
    for (const { address, node } of earlyDestroys) writeAt.get(address)?.node.waitsFor.push(node);
    for (const { address, node } of lateDestroys) {
      const write = writeAt.get(address);
      if (write) node.waitsFor.push(write.node);
    }

    this.steps = { write: indexBy(writes, (step) => step.change), destroy: indexBy(destroys, (step) => step.change) };
    const nodes = [...writes, ...destroys].map((step) => step.node);
    this.paths = new Reachability(nodes, (node) => node.waitsFor);
  }

  waitsFor(later: ApplyStep, earlier: ApplyStep): boolean {
    const from = this.steps[later.operation].get(later.resource);
    const to = this.steps[earlier.operation].get(earlier.resource);
    return from !== undefined && to !== undefined && this.paths.reaches(from.node, to.node);
  }

  private connect(dependents: readonly Step[], dependencies: readonly Step[], waiting: EdgeOptions["waiting"]): void {
    if (dependents.length === 0 || dependencies.length === 0) return;
    const edges = new StepEdges(dependencies, { waiting });
    for (const step of dependents) {
      for (const listed of this.stateDependencies(step.change)) edges.add(step, listed);
    }
  }

  /** Planning adds the configured dependencies to the recorded ones. A plan's prior state has the sum already. */
  private stateDependencies({ address, action }: PlannedChange): Dependencies[] {
    const { references, kind } = this.stack;
    if (action === "create") return [references.configured(address)];
    if (action === "delete" || kind === "plan") return [references.recorded(address)];
    return [references.recorded(address), references.configured(address)];
  }
}
