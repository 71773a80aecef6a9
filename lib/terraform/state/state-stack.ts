import { blockOf } from "../../model/address";
import type { ReferenceGraph, Resource, Stack } from "../../model/resource";
import { resourceOf, type Deployed, type Deployment } from "./state";

/** A state on its own: everything stays as it is. */
export function stackOfState(
  id: string,
  { name, file }: Pick<Stack, "name" | "file">,
  { objects, secrets, live }: Deployment,
): Stack {
  const recorded = new Map<Resource, Deployed>();
  const dependsOn = (from: Resource, to: Resource): boolean =>
    recorded.get(from)?.dependencies().nodes.includes(blockOf(to.address)) === true;
  const resources: Resource[] = [];
  const references: ReferenceGraph = {
    dependsOn,
    configured: () => ({ nodes: [] }),
    recorded: () => ({ nodes: [] }),
    otherChanges: () => [],
    resourcesAt: () => [],
    isWritten: () => false,
  };
  const stack: Stack = {
    id,
    name,
    kind: "state",
    file,
    locate: undefined,
    evidence: "state",
    isDestroyed: false,
    resources,
    references,
    secrets,
    blindSpots: [],
    live,
  };
  for (const object of objects) {
    const resource = resourceOf(stack, object, "keep");
    if (!resource) continue;
    resources.push(resource);
    recorded.set(resource, object);
  }
  return stack;
}
