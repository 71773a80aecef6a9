import { judge, type Judgement } from "../check/judge";
import type { Settings } from "../check/settings";
import { moduleOf } from "../model/address";
import type { Finding } from "../model/finding";
import type { Stack } from "../model/resource";
import { applyEdits } from "./apply-edits";
import type { Edit } from "./edit";
import { editsFor, movesFor } from "./find-edits";
import { blockingErrors, obstaclesOf, stepErrors } from "./obstacles";
import { stepsForPlan } from "./steps-for-plan";
import { isSource } from "./editors/source-editor";
import { stepOf, type RolloutStep } from "./step";
import { editablePairs } from "./step-documents";

/** Either steps, or the errors that no order of steps gets past. */
export interface Rollout {
  readonly steps: readonly RolloutStep[];
  readonly obstacles: readonly Finding[];
}

/** A change of type takes three; moves and chains of dead-letter topics add to that. */
export const MAX_STEPS = 10;
/** How often a step is edited and checked again before it is given up. */
export const MAX_ROUNDS = 6;

/** Warnings do not stop a step, because it is only part of a change. For example, its temporary topic has no alarm. */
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
    if (edits.length === 0 || round === MAX_ROUNDS) return undefined;
    const judgement = judge(applyEdits(step.judgement.pairs, edits), remaining.settings);
    step = { judgement, edits: step.edits.concat(edits) };
  }
  return step;
}

/** The given steps, and those that must follow them. Empty when no safe order is found. */
function completeSteps(given: readonly RolloutStep[], whole: Judgement): RolloutStep[] {
  const settings = stepSettings(whole.settings);
  const wanted = editablePairs(whole.pairs);
  const steps = [...given];
  while (steps.length < MAX_STEPS) {
    const deployed = steps.at(-1)?.basis?.pairs;
    const pairs = wanted.map((pair, index) => {
      const step = deployed?.[index]?.after;
      return step?.kind === "configuration" ? { ...pair, before: { ...step, isRolloutStep: true } } : pair;
    });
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
  const judgement = judge(applyEdits(basis.pairs, edits), stepSettings(whole.settings));
  return completeSteps([stepOf(judgement, [...basis.edits, ...edits], whole)], whole);
}

/** A module whose call is deleted counts too. */
function hasModules({ resources }: Stack): boolean {
  return resources.some(({ address }) => moduleOf(address) !== "");
}

function stepsOf(whole: Judgement): readonly RolloutStep[] {
  const inputs = whole.pairs.map(({ after }) => after);
  if (inputs.some(({ kind }) => kind === "plan")) return stepsForPlan(whole).steps;
  const steps = completeSteps([], whole);
  // The user may be able to do what our edits cannot, such as to pass a module other values.
  const canBeEditedByHand = inputs.some(isSource) || whole.change.stacks.some(hasModules);
  return steps.length === 0 && canBeEditedByHand ? stepsForPlan(whole).steps : steps;
}

/** The fewest applies that lead safely to the wanted configuration, once its losses are approved. */
export function rolloutOf(judgement: Judgement): Rollout {
  const obstacles = obstaclesOf(judgement);
  if (obstacles.length > 0) return { steps: [], obstacles };
  const steps = stepsOf(judgement);
  return { steps, obstacles: steps.length > 0 ? [] : blockingErrors(judgement) };
}
