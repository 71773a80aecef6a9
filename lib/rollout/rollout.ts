import { judge, type Judgement } from "../check/judge";
import type { Settings } from "../check/settings";
import type { Input } from "../inputs/input";
import type { Finding } from "../model/finding";
import type { Edit } from "./edit";
import { editedPairs } from "./edited-pairs";
import { editsFor, movesFor } from "./find-edits";
import { blockingErrors, obstaclesOf, stepErrors } from "./obstacles";
import { stepsForPlan } from "./plan-steps";
import { isSource } from "./source-editor";
import { stepOf, type RolloutStep } from "./step";
import { editablePairs } from "./step-documents";

/** Either steps, or the errors that no order of steps gets past. */
export interface Rollout {
  readonly steps: readonly RolloutStep[];
  readonly obstacles: readonly Finding[];
}

/** A change of type takes three; moves and chains of dead-letter topics add to that. */
export const MOST_STEPS = 10;
/** How often a step is edited and checked again before it is given up. */
export const MOST_ROUNDS = 6;

/** A step is unfinished by nature: its temporary topic has no alarm, for one. */
export function stepSettings(settings: Settings): Settings {
  return { ...settings, config: { ...settings.config, failOnWarnings: false } };
}

/** What is in the way shows only once each name is at its new address, so moves come first. */
export function nextEdits({ change }: Judgement, mayCreateFirst: boolean): Edit[] {
  const moves = movesFor(change);
  return moves.length > 0 ? moves : editsFor(change, mayCreateFirst);
}

/** The next step towards the wanted configuration, edited until it passes the same rules as any change. */
function nextStep(remaining: Judgement, mayCreateFirst: boolean): { judgement: Judgement; edits: Edit[] } | undefined {
  let step = { judgement: remaining, edits: [] as Edit[] };
  for (let round = 0; stepErrors(step.judgement).length > 0; round++) {
    const edits = nextEdits(step.judgement, mayCreateFirst);
    if (edits.length === 0 || round === MOST_ROUNDS) return undefined;
    const judgement = judge(editedPairs(step.judgement.pairs, edits), remaining.settings);
    step = { judgement, edits: step.edits.concat(edits) };
  }
  return step;
}

/** The steps that are left after some that are given. None when no safe order is found. */
function completeSteps(given: readonly RolloutStep[], whole: Judgement): RolloutStep[] {
  const settings = stepSettings(whole.settings);
  const wanted = editablePairs(whole.pairs);
  const steps = [...given];
  while (steps.length < MOST_STEPS) {
    const deployed = steps.at(-1)?.basis?.pairs;
    const pairs = wanted.map((pair, index) =>
      deployed && pair.after.kind === "configuration" ? { ...pair, before: deployed[index]?.after } : pair,
    );
    const remaining = judge(pairs, settings);
    const next = nextStep(remaining, true) ?? nextStep(remaining, false);
    if (!next) break;
    steps.push(stepOf(next.judgement, next.edits, whole));
    if (next.edits.length === 0) return steps;
  }
  return [];
}

/** The steps of a change whose first step needs more edits, as its real plan has shown. */
export function revisedSteps({ basis }: RolloutStep, edits: readonly Edit[], whole: Judgement): RolloutStep[] {
  if (!basis) return [];
  const judgement = judge(editedPairs(basis.pairs, edits), stepSettings(whole.settings));
  return completeSteps([stepOf(judgement, [...basis.edits, ...edits], whole)], whole);
}

function callsModules(input: Input): boolean {
  return input.kind === "configuration" && input.configuration.root.module.calls.size > 0;
}

function stepsOf(whole: Judgement): readonly RolloutStep[] {
  const inputs = whole.pairs.map(({ after }) => after);
  if (inputs.some(({ kind }) => kind === "plan")) return stepsForPlan(whole).steps;
  const steps = completeSteps([], whole);
  // The user may be able to do what our edits cannot, such as to pass a module other values.
  return steps.length === 0 && inputs.some((input) => isSource(input) || callsModules(input))
    ? stepsForPlan(whole).steps
    : steps;
}

/** The fewest applies that lead safely to the wanted configuration, once its losses are approved. */
export function rolloutOf(judgement: Judgement): Rollout {
  const obstacles = obstaclesOf(judgement);
  if (obstacles.length > 0) return { steps: [], obstacles };
  const steps = stepsOf(judgement);
  return { steps, obstacles: steps.length > 0 ? [] : blockingErrors(judgement) };
}
