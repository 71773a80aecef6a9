import type { PossibleLoss, UnknownCause } from "../../model/possible-loss";
import type { Evidence } from "../../model/resource";
import { valueAt, type ArgumentPath } from "../../model/values";
import { TRIGGER_PATH } from "./actions";
import type { Planned } from "./checked-resources";
import { causesOf } from "./model-values";
import { isChanging, type OtherResources } from "./other-resources";
import { canBeSupplied, holdsMessages } from "./unknown-parts";

interface Context {
  readonly evidence: Evidence;
  readonly takesVariables: boolean;
  readonly others: OtherResources;
}

/**
 * Why an unknown argument is thought to have changed. Against an older configuration, any difference shows. A state
 * does not show how a value was written, so there it counts only if it comes from a resource that changes, or if the
 * user can make it known.
 */
function reasonsToSuspect({ resource, triggers }: Planned, path: ArgumentPath, context: Context): UnknownCause[] {
  const changes = ({ name }: UnknownCause): boolean => isChanging(context.others.actionAt(name));
  if (path === TRIGGER_PATH) {
    const addresses = triggers.flatMap(({ address, fires }) => (address && fires === undefined ? [address] : []));
    return addresses.map((name) => ({ kind: "resource", name }) as const).filter(changes);
  }
  const causes = [resource.after, resource.before].flatMap((values) => causesOf(valueAt(values, path)));
  if (context.evidence === "configuration") return causes;
  return causes.filter((cause) => changes(cause) || (context.takesVariables && canBeSupplied(cause)));
}

/** The instance or topic, if a change to something unknown may replace it. */
export function possibleReplacement(planned: Planned, context: Context): PossibleLoss | undefined {
  const { resource } = planned;
  if (!resource.mayBeReplacedBy?.length || resource.action === "replace" || !holdsMessages(resource)) return undefined;
  const suspects = resource.mayBeReplacedBy
    .map((path) => ({ path, causes: reasonsToSuspect(planned, path, context) }))
    .filter(({ causes }) => causes.length > 0);
  if (suspects.length === 0) return undefined;
  const paths = suspects.map(({ path }) => path);
  return { address: resource.address, paths, causes: suspects.flatMap(({ causes }) => causes) };
}
