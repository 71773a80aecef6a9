import type { StateInput } from "../../inputs/input";
import { otherStack } from "../../inputs/pairing";
import { deploymentOf, type Declared } from "../../live/deployment";
import type { InstanceLocation } from "../../live/location";
import type { ReadOptions } from "../../live/options";
import { readInstance, type Snapshot } from "../../live/read-instance";
import { judge, type Judgement } from "../judge";
import { declaredOn } from "./declared";

export function liveInput(snapshot: Snapshot, declared?: Declared): StateInput {
  const { label } = snapshot.location;
  return { kind: "state", name: label, isNamed: true, file: label, deployment: deploymentOf(snapshot, declared) };
}

/** Reads these instances from the service, and runs the rules again with one more stack for each. */
export async function judgeLive(
  offline: Judgement,
  locations: readonly InstanceLocation[],
  calls?: ReadOptions,
): Promise<Judgement> {
  if (locations.length === 0) return offline;
  const pairs = [...offline.pairs];
  for (const location of locations) {
    const declared = declaredOn(location.id, offline.change);
    const input = liveInput(await readInstance(location, !declared.hasInstance, calls), declared);
    pairs.push(declared.hasInstance ? otherStack(input) : { after: input });
  }
  return judge(pairs, offline.settings);
}
