import { blockOf } from "../../model/address";
import { lazy } from "../../support/collections";
import type { Dependencies, PlannedChange, ResourceReference, Resource, ReferenceGraph } from "../../model/resource";
import { listOf, stringsOf, type ArgumentPath, type Values } from "../../model/values";
import { visitShownState } from "../state/state";
import { expressionAt, Modules } from "./modules";
import { Ordering } from "./ordering";
import { Referents } from "./referents";

export class PlanWiring implements ReferenceGraph {
  readonly modules: Modules;
  /** Replaced by `replace_triggered_by`, which is a reference too, though a plan does not show to what. */
  readonly triggered = new Set<Resource>();
  private readonly ordering: Ordering;
  private readonly sources: Referents;
  private readonly priorLists = lazy(() => {
    const lists = new Map<string, unknown>();
    visitShownState(this.plan.prior_state, ({ address, deposed_key, depends_on }) => {
      lists.set(`${address as string}${deposed_key ? " deposed" : ""}`, depends_on);
    });
    return lists;
  });

  constructor(
    private readonly plan: Values,
    resources: readonly Resource[],
    readonly otherChanges: () => readonly PlannedChange[],
  ) {
    this.modules = new Modules(plan.configuration);
    // Only Terraform writes `applyable`.
    this.ordering = new Ordering(this.modules, "applyable" in plan);
    this.sources = new Referents(this.modules, resources);
  }

  dependsOn(from: Resource, to: Resource): boolean | undefined {
    if (from.stack !== to.stack) return undefined;
    const written = from.isFromStateOnly ? undefined : this.ordering.orders(from, to);
    const shown = written === false && this.mayBeTriggeredBy(from, to) ? undefined : written;
    if (shown !== undefined || !from.before || from.imported) return shown;
    // The prior state lists what the configuration hides; for a changed resource, old dependencies are there too.
    if (!this.priorLists().has(from.address)) return undefined;
    return this.hasRecorded(from, to) ? from.action === "keep" || undefined : false;
  }

  /** Whether there is a trace of `replace_triggered_by`: it fired, or the group has a dependency that cannot be old. */
  private mayBeTriggeredBy(from: Resource, to: Resource): boolean {
    if (this.triggered.has(from)) return true;
    const isCurrent = from.action === "keep" || to.action === "create";
    return isCurrent && blockOf(to.address) === to.address && this.hasRecorded(from, to);
  }

  configured(address: string): Dependencies {
    return this.ordering.dependenciesOf(address);
  }

  recorded(address: string): Dependencies {
    return { nodes: stringsOf(this.priorLists().get(address)) };
  }

  hasRecorded(from: Resource, to: Resource): boolean {
    return listOf(this.priorLists().get(`${from.address}${from.deposed ? " deposed" : ""}`)).includes(
      blockOf(to.address),
    );
  }

  resourcesAt(resource: Resource, path: ArgumentPath): ResourceReference[] {
    return this.sources.of(resource, path);
  }

  isWritten(resource: Resource, path: ArgumentPath): boolean | undefined {
    if (resource.isFromStateOnly) return false;
    const block = this.modules.blockAt(resource.address);
    if (expressionAt(block, path) !== undefined) return true;
    // A block that the configuration lacks may be a dynamic one.
    return expressionAt(block, path.slice(0, -1)) === undefined ? undefined : false;
  }
}
