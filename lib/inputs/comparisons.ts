import path from "node:path";
import { indexBy } from "../support/collections";
import { InputError } from "../support/input-error";
import { load, type LoadOptions } from "./load";
import { pairByName, type Pair } from "./pairing";
import { GIT_PREFIX, pairsAgainstCommit } from "./baseline/git";

/** The stacks at some paths, each with its "before": none, some files, or one commit. */
export function pairsAt(paths: readonly string[], against: readonly string[], options: LoadOptions = {}): Pair[] {
  const targets = [...indexBy(paths, (target) => path.resolve(target)).values()];
  const commit = against.find((baseline) => baseline.startsWith(GIT_PREFIX));
  if (commit === undefined) {
    const afters = targets.flatMap((target) => load(target, options));
    return pairByName(
      afters,
      against.flatMap((baseline) => load(baseline, { variables: options.variables, baselineOf: targets })),
    );
  }
  if (against.length > 1) throw new InputError(commit, "a commit cannot be combined with another baseline");
  return pairsAgainstCommit(targets, commit.slice(GIT_PREFIX.length), options);
}
