import type { PlannedChange } from "../../model/resource";
import type { ModuleGraph } from "../graph/module-graph";
import { checkedTypeAt } from "../state/state";
import type { DeployedObjects } from "./deployed-objects";
import { findInstances, type Instances } from "./instances";
import type { ModuleInstance } from "./module-instance";
import { containersOf } from "./moves";
import type { OtherResources } from "./other-resources";

export function otherInstances(root: ModuleInstance): Instances {
  return findInstances(root, ({ isManaged, type, address }) => isManaged && !checkedTypeAt(type, address));
}

/** The changes that are sure to happen to resources of types that are not checked. They can order checked ones. */
export function otherChanges(
  root: ModuleInstance,
  others: OtherResources,
  objects: DeployedObjects,
  graph: ModuleGraph,
): PlannedChange[] {
  const { blocks, unknownParts } = otherInstances(root);
  const written = blocks.flatMap((instance): PlannedChange[] => {
    const { address } = instance;
    const action = others.actionOf(instance);
    if (action === "keep" || action === "arguments-changed" || action === "no-change-seen") return [];
    return [{ address, action, createBeforeDestroy: action === "replace" ? graph.createsFirst(address) : undefined }];
  });
  const declared = new Set(blocks.map(({ address }) => address));
  const unknown = new Set(unknownParts.map(({ address }) => address));
  const deleted = [...objects.current.values(), ...objects.others()]
    .filter(({ type, address }) => !checkedTypeAt(type, address) && !objects.moves.isForgotten(address))
    .filter(({ address }) => !declared.has(address) && !containersOf(address).some((each) => unknown.has(each)));
  return [
    ...written,
    ...deleted.map(({ address, createFirst }): PlannedChange => ({
      address,
      action: "delete",
      createBeforeDestroy: createFirst,
    })),
  ];
}
