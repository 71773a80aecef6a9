import type { StateInput } from "../../inputs/input";
import { otherStack, type Pair } from "../../inputs/pairing";
import { deploymentOf, type Declared } from "../../live/deployment";
import type { InstanceLocation } from "../../live/location";
import type { LiveOptions } from "../../live/options";
import { readInstance, type Snapshot } from "../../live/read-instance";
import { judge, type Judgement } from "../judge";
import { declaredOn } from "./declared";
import { locationsIn } from "./locations";

export function liveInput(snapshot: Snapshot, declared?: Declared): StateInput {
  const { label } = snapshot.location;
  return { kind: "state", name: label, isNamed: true, file: label, deployment: deploymentOf(snapshot, declared) };
}

/**
 * Reads the service, and runs the rules again with one more stack for each instance that was read: those that are
 * `named` and, with `live`, those in the change.
 */
export async function judgeLive(
  offline: Judgement,
  named: readonly InstanceLocation[],
  { live, calls }: LiveOptions,
): Promise<Judgement> {
  const { change, pairs, settings } = offline;
  const livePairs: Pair[] = [];
  for (const location of live ? [...named, ...locationsIn(change, pairs, named)] : named) {
    const declared = declaredOn(location.id, change);
    const snapshot = await readInstance(location, !declared.hasInstance, calls);
    const input = liveInput(snapshot, declared);
    livePairs.push(declared.hasInstance ? otherStack(input) : { after: input });
  }
  return livePairs.length === 0 ? offline : judge([...pairs, ...livePairs], settings);
}
