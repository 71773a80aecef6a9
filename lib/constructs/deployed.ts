import { baselinesOf, type StackFolder } from "../inputs/baseline/backend";
import { InputError } from "../support/input-error";
import { didYouMean, quote } from "../support/words";
import { loadBaselines } from "../inputs/baseline/files";
import { pairInputs, unplaced } from "../inputs/baseline/pair-inputs";
import type { Pair } from "../inputs/pairing";

export interface Comparison {
  readonly pairs: readonly Pair[];
  /** Why a stack was not compared with what is deployed, by its name. Such a stack must not be applied. */
  readonly uncompared: ReadonlyMap<string, string>;
}

const LEFT_OUT = "ROCKETMQ_IAC_STACKS leaves it out";

function chosenStacks(names: readonly string[]): Set<string> {
  const chosen = (process.env.ROCKETMQ_IAC_STACKS ?? "").split(/[\s,]+/).filter(Boolean);
  const stray = chosen.find((name) => !names.includes(name));
  if (stray !== undefined)
    throw new InputError("ROCKETMQ_IAC_STACKS", `${didYouMean(stray, names)}the app has no stack ${quote(stray)}`);
  return new Set(chosen.length > 0 ? chosen : names);
}

/** Pairs each stack with what is deployed. Only under the CLI are backends read: a unit test must stay offline. */
export function compareWithDeployed(stacks: readonly StackFolder[], readsBackends: boolean): Comparison {
  const baseline = process.env.ROCKETMQ_IAC_BASELINE;
  const inputs = stacks.map(({ input }) => input);
  if (baseline?.toLowerCase() === "none" || (!baseline && !readsBackends))
    return { pairs: inputs.map((after) => ({ after })), uncompared: new Map() };

  const chosen = chosenStacks(inputs.map(({ name }) => name));
  const uncompared = new Map(inputs.filter(({ name }) => !chosen.has(name)).map(({ name }) => [name, LEFT_OUT]));
  const found = new Map<string, Pair>();
  if (baseline) {
    const baselines = loadBaselines([baseline]);
    for (const pair of pairInputs(unplaced(inputs), baselines)) found.set(pair.after.name, pair);
    for (const [name, pair] of found)
      if (!pair.before && baselines.some(({ input }) => input.kind === "state"))
        uncompared.set(name, "ROCKETMQ_IAC_BASELINE has no state for it");
  } else {
    const compared = stacks.filter(({ input }) => chosen.has(input.name));
    baselinesOf(compared).forEach(({ state, unreadable }, index) => {
      const after = (compared[index] as StackFolder).input;
      found.set(after.name, { after, before: state });
      if (unreadable !== undefined) uncompared.set(after.name, `its state could not be read (${unreadable})`);
    });
  }
  const pairs = inputs.map((after) =>
    uncompared.has(after.name) ? { after, isUncompared: true } : (found.get(after.name) ?? { after }),
  );
  return { pairs, uncompared };
}
