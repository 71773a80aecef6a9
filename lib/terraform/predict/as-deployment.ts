import type { Values } from "../../model/values";
import type { ResourceBlock } from "../config/module";
import { isCreateFirst, type ModuleGraph } from "../graph/module-graph";
import type { Deployed, Deployment } from "../state/state";
import type { CheckedResources } from "./checked-resources";
import { instanceAt } from "./instances";
import { preventsDestroy } from "./lifecycle";
import type { BlockInstance, ModuleInstance } from "./module-instance";
import { otherInstances } from "./other-changes";
import type { OtherResources } from "./other-resources";

interface PlannedConfiguration {
  readonly root: ModuleInstance;
  readonly graph: ModuleGraph;
  readonly checked: CheckedResources;
  readonly others: OtherResources;
}

/** The objects that applying a configuration would leave in the state. */
export function deployedObjectsOf(
  { root, graph, checked, others }: PlannedConfiguration,
  instances: readonly BlockInstance[],
  isRolloutStep = false,
): Pick<Deployment, "objects" | "findOther" | "listOthers"> {
  // OpenTofu records an inherited `create_before_destroy` on what it writes only if the block that sets it changes too.
  const recordsCreateFirst = (address: string, block: ResourceBlock): boolean | undefined => {
    const isRecorded = graph.recordsCreateFirst(address);
    return isRecorded && isRolloutStep && !isCreateFirst(block) ? undefined : isRecorded;
  };
  const deployed = ({ address, block }: BlockInstance, values: Values = {}): Deployed => ({
    address,
    type: block.type,
    values,
    dependencies: () => graph.dependenciesOf(address),
    createFirst: recordsCreateFirst(address, block),
    preventDestroy: preventsDestroy(block.body),
  });
  return {
    objects: instances.map((instance) => deployed(instance, checked.at(instance.address)?.resource.after)),
    findOther(address) {
      const instance = instanceAt(root, address);
      return instance && deployed(instance, others.valuesOf(instance));
    },
    listOthers: () => otherInstances(root).blocks.map((instance) => deployed(instance)),
  };
}
