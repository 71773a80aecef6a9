import { InputError } from "../../support/input-error";
import { didYouMean, joined, quote } from "../../support/words";
import { GIT_PREFIX } from "./commit";
import { assertStatesAreOfOtherStacks, Matching } from "./matching";
import { isStackOfApp, type Input } from "../input";
import { otherStack, removedStack, type Pair } from "../pairing";
import { distinctNames, type PlacedInput } from "../stack-names";
import { stateAsChange } from "../wrong-input";

const MOST_NAMES_SHOWN = 10;

export const SAID_BY_USER = "--first-deploy says so";

export function notInCommit(ref: string): string {
  return `${GIT_PREFIX}${ref} holds no such stack`;
}

/** A pair, with the path that names it if another stack has the same name. */
export interface PlacedPair extends Pair {
  readonly place: string;
}

/** For inputs that were not read from a path. */
export function unplaced(inputs: readonly Input[]): PlacedInput[] {
  return inputs.map((input) => ({ input, place: input.name }));
}

/** Tells which inputs the user has called a first deploy. */
export function firstDeploysAmong(inputs: readonly PlacedInput[], stated: readonly string[]): Set<PlacedInput> {
  const names = distinctNames(inputs);
  const unknown = stated.find((name) => !names.includes(name));
  if (unknown !== undefined) {
    const choices = joined(names.slice(0, MOST_NAMES_SHOWN).map(quote));
    const advice = choices ? `the input has ${choices}` : "correct the name, or remove the option";
    throw new InputError(
      "--first-deploy",
      `${didYouMean(unknown, names)}there is no stack ${quote(unknown)}; ${advice}`,
    );
  }
  return new Set(inputs.filter((_, index) => stated.includes(names[index] ?? "")));
}

/** Without this, a stack that was renamed would pass as a first deploy, whatever it deletes. */
export function probablyRenamed(input: PlacedInput, inputs: readonly PlacedInput[], baseline: Input): InputError {
  const name = distinctNames(inputs)[inputs.indexOf(input)] ?? "";
  const pairing = baseline.isNamed
    ? `If the stack was renamed, check this change under its old name ${quote(baseline.name)} first`
    : `If the two belong together, check them on their own, or name the state terraform.STACK.tfstate`;
  return new InputError(
    input.input.file,
    `stack ${quote(name)} has no baseline, and the baseline ${baseline.file} has no input. ${pairing}. If the stack is new, pass --first-deploy ${name}`,
  );
}

/** Only a whole app shows that a stack is gone. Beside anything else, a baseline that is left over is another team's. */
function pairOfLeftOver({ input: baseline, place }: PlacedInput, inputs: readonly PlacedInput[]): PlacedPair {
  const isWholeApp = inputs.every(({ input }) => isStackOfApp(input));
  if (!isWholeApp) return { ...otherStack(baseline), place };
  if (baseline.isNamed) return { ...removedStack(baseline), place };
  const names = inputs.slice(0, MOST_NAMES_SHOWN).map(({ input }) => quote(input.name));
  throw new InputError(
    baseline.file,
    `it does not say which stack it is for; name it terraform.STACK.tfstate, where STACK is ${joined(names, "or")}`,
  );
}

/** Findings and approvals name a stack, so no two may have the same name. */
export function withDistinctNames(pairs: readonly PlacedPair[]): Pair[] {
  const names = distinctNames(pairs.map(({ after, place }) => ({ input: after, place })));
  return pairs.map((pair, index) => ({ ...pair, after: { ...pair.after, name: names[index] ?? "" } }));
}

/** Each input with its baseline, and then the baselines that are left over. It throws when that leaves a doubt. */
export function pairInputs(
  inputs: readonly PlacedInput[],
  baselines: readonly PlacedInput[],
  firstDeploys: readonly string[] = [],
): Pair[] {
  const stated = firstDeploysAmong(inputs, firstDeploys);
  const changes = inputs.filter(({ input }) => input.kind !== "state");
  if (inputs[0] && baselines[0] && changes.length === 0) throw stateAsChange(inputs[0].input.file);
  const matching = new Matching(changes, baselines, (each) => stated.has(each));
  const others = [...matching.leftOver].map((baseline) => pairOfLeftOver(baseline, inputs));
  for (const each of matching.unpaired().filter((input) => !stated.has(input))) {
    if (each.input.kind === "plan") assertStatesAreOfOtherStacks(each, matching.leftOver);
    else if (others[0]) throw probablyRenamed(each, inputs, others[0].before ?? others[0].after);
  }
  const pairs = inputs.map((each): PlacedPair => {
    const pair = { after: each.input, place: each.place, before: matching.baselineOf.get(each)?.input };
    if (pair.before || each.input.kind !== "configuration") return pair;
    if (stated.has(each)) return { ...pair, firstDeploy: SAID_BY_USER };
    return baselines.length > 0 ? { ...pair, firstDeploy: "every baseline belongs to another stack" } : pair;
  });
  return withDistinctNames([...pairs, ...others]);
}
