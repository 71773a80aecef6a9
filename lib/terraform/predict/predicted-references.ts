import { blockOf } from "../../model/address";
import {
  isCreated,
  type Dependencies,
  type PlannedChange,
  type ReferenceGraph,
  type Resource,
  type ResourceReference,
  type Stack,
} from "../../model/resource";
import { valueAt, type ArgumentPath } from "../../model/values";
import { TARGET_PATH } from "../../service/provider";
import type { ModuleGraph } from "../graph/module-graph";
import { resourceBehind, type Planned } from "./checked-resources";
import type { DeployedObjects } from "./deployed-objects";
import { isIgnored } from "./diff";
import { ignoredPaths } from "./lifecycle";

interface Options {
  readonly graph: ModuleGraph;
  readonly objects: DeployedObjects;
  readonly plannedAt: (address: string) => Planned | undefined;
  /** Whether the first stack is deployed after the second. Undefined when the input cannot tell. */
  readonly follows: (stack: Stack, other: Stack) => boolean | undefined;
  readonly otherChanges: () => readonly PlannedChange[];
}

/** How the resources of a configuration relate. */
export class PredictedReferences implements ReferenceGraph {
  constructor(private readonly options: Options) {}

  dependsOn(from: Resource, to: Resource): boolean | undefined {
    if (this.resourcesAt(from, TARGET_PATH)[0]?.resource === to) return true;
    if (to.stack !== from.stack) return this.options.follows(from.stack, to.stack);
    if (!from.isFromStateOnly && !to.isFromStateOnly) return this.options.graph.orders(from.address, to.address);
    return this.recorded(from.address).nodes.includes(blockOf(to.address)) || undefined;
  }

  configured(address: string): Dependencies {
    return this.options.graph.dependenciesOf(address);
  }

  recorded(address: string): Dependencies {
    return this.options.objects.find(address)?.dependencies() ?? { nodes: [] };
  }

  otherChanges(): readonly PlannedChange[] {
    return this.options.otherChanges();
  }

  resourcesAt(resource: Resource, path: ArgumentPath): ResourceReference[] {
    const reference = resourceBehind(this.options.plannedAt(resource.address)?.written.evaluated[path.at(-1) ?? ""]);
    return reference && this.isWritten(resource, path) ? [reference] : [];
  }

  isWritten(resource: Resource, path: ArgumentPath): boolean {
    const planned = resource.isFromStateOnly ? undefined : this.options.plannedAt(resource.address);
    if (!planned || valueAt(planned.written.values, path) === undefined) return false;
    return isCreated(resource) || !isIgnored(path, ignoredPaths(planned.instance.block.body));
  }
}
