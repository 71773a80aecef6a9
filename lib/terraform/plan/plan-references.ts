import { blockOf, isWithin, moduleOf } from "../../model/address";
import type { Dependencies, PlannedChange, ReferenceGraph, Resource, ResourceReference } from "../../model/resource";
import { GROUP } from "../../model/resource-types";
import { stringsOf, type ArgumentPath, type Values } from "../../model/values";
import { TARGET_PATH } from "../../service/provider";
import { groupBy, lazy } from "../../support/collections";
import { bodyAround } from "../config/bodies";
import type { ModuleTree } from "../config/module-tree";
import { ModuleGraph } from "../graph/module-graph";
import { visitShownState } from "../state/state";
import type { Body } from "../syntax/tree";
import { PlanBody } from "./plan-body";
import { moduleTreeOfPlan } from "./plan-modules";
import { ValueSources } from "./value-sources";

/** How the resources of a plan relate. The source beside it is read only for what the plan leaves open. */
export class PlanReferences implements ReferenceGraph {
  /** Replaced by `replace_triggered_by`, which is a reference too, though a plan does not show to what. */
  readonly triggered = new Set<Resource>();
  /** The configuration as the plan alone shows it. */
  private readonly shown: ModuleTree;
  /** The same, with each module that matches taken from the source. */
  readonly complete = lazy(() => {
    const source = this.readSource();
    return source ? moduleTreeOfPlan(this.plan, source) : this.shown;
  });
  /** Only Terraform writes `applyable`. */
  private readonly graph = lazy(() => new ModuleGraph(this.complete(), "applyable" in this.plan));
  private readonly shownSources = lazy(() => new ValueSources(this.shown, this.resources));
  private readonly completeSources = lazy(() => new ValueSources(this.complete(), this.resources));
  private readonly resourcesByBlock = lazy(() => groupBy(this.resources, ({ address }) => blockOf(address)));
  private readonly priorLists = lazy(() => {
    const lists = new Map<unknown, unknown>();
    visitShownState(this.plan.prior_state, ({ address, deposed_key, depends_on }) => {
      if (!deposed_key) lists.set(address, depends_on);
    });
    return lists;
  });

  constructor(
    private readonly plan: Values,
    private readonly readSource: () => ModuleTree | undefined,
    private readonly resources: readonly Resource[],
    readonly otherChanges: () => readonly PlannedChange[],
  ) {
    this.shown = moduleTreeOfPlan(plan);
  }

  /** The block behind an address, as the plan shows it. */
  bodyAt(address: string): Body | undefined {
    return this.shown.resourceAt(address)?.body;
  }

  dependsOn(from: Resource, to: Resource): boolean | undefined {
    if (from.stack !== to.stack) return undefined;
    const written = from.isFromStateOnly ? undefined : this.orders(from, to);
    if (written !== undefined || !from.before || from.imported) return written;
    // The prior state lists what the configuration hides; for a changed resource, old dependencies are there too.
    if (!this.priorLists().has(from.address)) return undefined;
    return this.isRecorded(from, to) ? from.action === "keep" || undefined : false;
  }

  configured(address: string): Dependencies {
    return this.graph().dependenciesOf(address);
  }

  recorded(address: string): Dependencies {
    return { nodes: stringsOf(this.priorLists().get(address)) };
  }

  resourcesAt(resource: Resource, path: ArgumentPath): ResourceReference[] {
    const shown = this.shownSources().of(resource, path);
    return shown.length > 0 ? shown : this.completeSources().of(resource, path);
  }

  isWritten({ address, isFromStateOnly }: Resource, path: ArgumentPath): boolean | undefined {
    if (isFromStateOnly) return false;
    // A block that the plan lacks may be a dynamic one.
    const body = bodyAround(this.bodyAt(address), path) ?? bodyAround(this.complete().resourceAt(address)?.body, path);
    return body?.names().includes(path.at(-1) ?? "");
  }

  private orders(from: Resource, to: Resource): boolean | undefined {
    const body = this.bodyAt(from.address);
    if (!body) return undefined;
    if (takesNameOf(body, from, to)) return true;
    const isOrdered = this.graph().orders(from.address, to.address);
    if (isOrdered !== false || this.complete().resourceAt(from.address)?.syntax) return isOrdered;
    const hasDynamicPolicy = from.type === GROUP && !bodyAround(body, TARGET_PATH);
    return hasDynamicPolicy || this.mayBeTriggeredBy(from, to) ? undefined : false;
  }

  /** Whether there is a trace of `replace_triggered_by`: it fired, or the group has a dependency that cannot be old. */
  private mayBeTriggeredBy(from: Resource, to: Resource): boolean {
    if (this.triggered.has(from)) return true;
    const isCurrent = from.action === "keep" || to.action === "create";
    // A state records whole blocks, so with several instances the dependency may be on another one.
    return isCurrent && this.isRecorded(from, to) && this.resourcesByBlock().get(blockOf(to.address))?.length === 1;
  }

  private isRecorded(from: Resource, to: Resource): boolean {
    return this.recorded(from.address).nodes.includes(blockOf(to.address));
  }
}

/** The usual case, which needs no graph: a group's target is the name of a topic in its own module. */
function takesNameOf(body: Body, group: Resource, topic: Resource): boolean {
  const reference = body instanceof PlanBody ? body.firstReferenceAt(TARGET_PATH) : undefined;
  return reference !== undefined && isWithin(moduleOf(group.address) + reference, topic.address);
}
