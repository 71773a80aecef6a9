import { baselinesOf, type StackFolder } from "../inputs/baseline/backend";
import { loadBaselines } from "../inputs/baseline/load-baselines";
import { pairInputs, unplaced } from "../inputs/baseline/pair-inputs";
import type { ConfigurationInput } from "../inputs/input";
import { otherStack, type Pair } from "../inputs/pairing";
import { InputError } from "../support/input-error";
import { didYouMean, quote } from "../support/words";

export interface Comparison {
  readonly pairs: readonly Pair[];
  /** Why a stack must not be applied, by its name. */
  readonly blocked: ReadonlyMap<string, string>;
  /** The stacks whose findings are not reported, so that they do not stop the others. They are blocked. */
  readonly leftOut: ReadonlySet<string>;
}

/** A pair, with the reason if what is deployed is not known. */
interface Lookup extends Pair {
  readonly unknownBecause?: string;
}

function stacksLeftOut(names: readonly string[]): Set<string> {
  const chosen = (process.env.ROCKETMQ_IAC_STACKS ?? "").split(/[\s,]+/).filter(Boolean);
  const unknown = chosen.find((name) => !names.includes(name));
  if (unknown !== undefined)
    throw new InputError("ROCKETMQ_IAC_STACKS", `${didYouMean(unknown, names)}the app has no stack ${quote(unknown)}`);
  return new Set(chosen.length > 0 ? names.filter((name) => !chosen.includes(name)) : []);
}

function lookUpInBackends(stacks: readonly StackFolder[]): Lookup[] {
  const baselines = baselinesOf(stacks);
  return stacks.map(({ input: after }, index) => {
    const { state, unreadable } = baselines[index] ?? {};
    if (unreadable !== undefined)
      return { after, isUncompared: true, unknownBecause: `its state could not be read (${unreadable})` };
    return state ? { after, before: state } : { after, firstDeploy: "its backend holds no state" };
  });
}

function lookUpAt(target: string, inputs: readonly ConfigurationInput[]): Lookup[] {
  const baselines = loadBaselines(
    [target],
    inputs.map(({ file }) => file),
  );
  const areStates = baselines.some(({ input }) => input.kind === "state");
  return pairInputs(unplaced(inputs), baselines).map((pair): Lookup => {
    // Taking a stack out of an app destroys nothing, so its groups are still there.
    if (pair.isRemoved && pair.before) return otherStack(pair.before);
    if (pair.before || !areStates) return pair;
    return { after: pair.after, isUncompared: true, unknownBecause: "ROCKETMQ_IAC_BASELINE has no state for it" };
  });
}

/** A stack that is left out will not be applied, so no other can count on its change coming first. */
function withoutDependenciesOn(stacks: ReadonlySet<string>, pair: Lookup): Lookup {
  const { after } = pair;
  if (after.kind !== "configuration" || stacks.has(after.name)) return pair;
  return { ...pair, after: { ...after, dependencies: after.dependencies?.filter((name) => !stacks.has(name)) } };
}

/** Pairs each stack with what is deployed. Only under the CLI are backends read: a unit test must stay offline. */
export function compareWithDeployed(stacks: readonly StackFolder[], readsBackends: boolean): Comparison {
  const baseline = process.env.ROCKETMQ_IAC_BASELINE;
  const inputs = stacks.map(({ input }) => input);
  if (baseline?.toLowerCase() === "none" || (!baseline && !readsBackends))
    return { pairs: inputs.map((after) => ({ after })), blocked: new Map(), leftOut: new Set() };

  const leftOut = stacksLeftOut(inputs.map(({ name }) => name));
  // The states of the stacks that are left out are read too, because their groups may name a topic of the others.
  const lookups = baseline ? lookUpAt(baseline, inputs) : lookUpInBackends(stacks);
  const blocked = new Map<string, string>();
  const notApplied = new Set<string>();
  for (const { after, unknownBecause } of lookups) {
    if (unknownBecause !== undefined)
      blocked.set(after.name, `it was not compared with what is deployed, since ${unknownBecause}`);
    else if (leftOut.has(after.name)) notApplied.add(after.name);
  }
  for (const name of notApplied) blocked.set(name, "ROCKETMQ_IAC_STACKS leaves it out");
  return { pairs: lookups.map((pair) => withoutDependenciesOn(notApplied, pair)), blocked, leftOut };
}
