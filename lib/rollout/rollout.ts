import type { Finding, Step } from "../model/finding";
import type { Values } from "../model/values";
import type { ConfigurationInput } from "../inputs/input";
import type { Pair } from "../inputs/pairing";
import { rulesThatNeed } from "../rules";
import { dataLoss, lossesOf } from "../rules/data-loss";
import { deadLetterUnordered } from "../rules/dead-letter-unordered";
import { duplicateResource } from "../rules/duplicate-resource";
import { judge, type Judgement } from "../check/judge";
import { Drafts } from "./drafts";
import { stepsForPlan } from "./plan-steps";
import { isStuck, movesFor, remediesFor, type Remedy } from "./remedies";
import { editOf, LAST_STEP, titleOf } from "./wording";

export interface StepStack {
  readonly name: string;
  readonly document: Values;
  /** For a stack of a CDKTF app: those that are deployed before it. */
  readonly dependencies: readonly string[] | undefined;
}

export interface RolloutStep extends Step {
  /** The Terraform JSON to apply. A plan has none. */
  readonly stacks?: readonly StepStack[];
}

/** Either steps, or the errors that no order of steps gets round. */
export interface Rollout {
  readonly steps: readonly RolloutStep[];
  readonly obstacles: readonly Finding[];
}

/** A change of type takes three; moves and a change of delivery order can add to that. */
const MOST_STEPS = 6;
const MOST_ROUNDS = 4;
const CURABLE = [...rulesThatNeed("change"), deadLetterUnordered.id, duplicateResource.id];

function blockingErrors({ report }: Judgement): Finding[] {
  return report.findings.filter(({ severity, rule }) => severity === "error" && rule !== dataLoss.id);
}

function stepOf(judgement: Judgement, title: string, remedies: readonly Remedy[]): RolloutStep {
  const loses = lossesOf(judgement.change).map(({ message }) => message);
  const inputs = judgement.pairs.filter((pair) => !pair.isRemoved).map(({ after }) => after);
  const stacks = inputs
    .filter((input): input is ConfigurationInput => input.kind === "configuration")
    .map(({ name, configuration, dependencies }) => ({ name, dependencies, document: configuration.toDocument() }));
  const removed = judgement.pairs
    .filter((pair) => pair.isRemoved)
    .map(({ after }) => `Destroy the stack ${after.name}.`);
  return { title, edits: [...remedies.map(editOf), ...removed], commands: [], loses, stacks };
}

/** The next step towards the wanted configuration, edited until it passes the same rules as any change. */
function nextStep(
  remaining: Judgement,
  mayCreateFirst: boolean,
): { step: RolloutStep; pairs: readonly Pair[] } | undefined {
  const applied: Remedy[][] = [];
  let attempt = remaining;
  // One edit can uncover the need for another: what is in the way shows only once each name is at its new address.
  while (applied.length < MOST_ROUNDS && blockingErrors(attempt).length > 0) {
    const moves = movesFor(attempt.change);
    const remedies = moves.length > 0 ? moves : remediesFor(attempt.change, mayCreateFirst);
    if (remedies.length === 0) return undefined;
    applied.push(remedies);
    attempt = judge(new Drafts(attempt.pairs).with(remedies), remaining.settings);
  }
  if (blockingErrors(attempt).length > 0) return undefined;
  return { step: stepOf(attempt, titleOf(applied.flat(), attempt.change), applied.flat()), pairs: attempt.pairs };
}

/** The fewest applies that lead safely to the wanted configuration, once its losses are approved. */
export function rolloutOf(judgement: Judgement): Rollout {
  const { pairs, settings: given } = judgement;
  // A step is unfinished by nature: its temporary topic has no reader, for one.
  const settings = { ...given, config: { ...given.config, failOnWarnings: false } };
  const start = given.config.failOnWarnings ? judge(pairs, settings) : judgement;
  const errors = blockingErrors(start);
  const incurable = errors.filter(({ rule }) => !CURABLE.includes(rule));
  if (incurable.length > 0 || isStuck(start.change))
    return { steps: [], obstacles: incurable.length > 0 ? incurable : errors };
  if (pairs.some(({ after }) => after.kind === "plan")) {
    const steps = stepsForPlan(start.change);
    return steps.length === 1 && errors.length > 0 ? { steps: [], obstacles: errors } : { steps, obstacles: [] };
  }

  const wanted = new Drafts(pairs).with([]).map((pair, index) => ({ ...pair, isRemoved: pairs[index]?.isRemoved }));
  const steps: RolloutStep[] = [];
  for (let remaining = judge(wanted, settings); steps.length < MOST_STEPS;) {
    if (blockingErrors(remaining).length === 0)
      return { steps: [...steps, stepOf(remaining, LAST_STEP, [])], obstacles: [] };
    const next = nextStep(remaining, true) ?? nextStep(remaining, false);
    if (!next) break;
    steps.push(next.step);
    const deployed = (index: number): Pair["before"] =>
      next.pairs[index]?.after.kind === "configuration" ? next.pairs[index].after : undefined;
    remaining = judge(
      wanted.map((pair, index) => ({ ...pair, before: deployed(index) })),
      settings,
    );
  }
  return { steps: [], obstacles: errors };
}
