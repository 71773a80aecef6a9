import type { Judgement } from "../check/judge";
import type { Resource } from "../model/resource";
import { lossesOf } from "../rules/data-loss";
import { joined, quote } from "../support/words";
import { editsOfKind, type Edit } from "./edit";
import { editsFor, movesFor } from "./find-edits";
import { shellWord } from "../support/shell-word";
import { stepErrors } from "./obstacles";
import { unapprovedLosses, type RolloutStep } from "./step";
import { targetsFor } from "./target-options";
import { describeEdits, LAST_STEP, REPLACE_STEP, titleOf } from "./wording";

export interface PlanSteps {
  /** None when no edit helps. */
  readonly steps: readonly RolloutStep[];
  /** The addresses for `-target`, when that can express the first of several steps. */
  readonly targets?: readonly string[] | undefined;
}

/** The losses of the resources that pass the test, as a step lists them. */
function lossesWhere(
  judgement: Judgement,
  isInStep: (resource: Resource | undefined) => boolean,
): Pick<RolloutStep, "loses" | "unapproved"> {
  const losses = lossesOf(judgement.change).filter(({ subject }) => isInStep(subject.resource));
  const addresses = new Set(losses.map(({ subject }) => subject.address));
  return {
    loses: losses.map(({ message }) => message),
    unapproved: unapprovedLosses(judgement).filter(({ resource }) => addresses.has(resource)),
  };
}

function keptResources(edits: readonly Edit[]): Set<Resource | undefined> {
  const kept = [...editsOfKind(edits, "keep"), ...editsOfKind(edits, "keep-reader")];
  return new Set(kept.map(({ subject }) => subject.resource));
}

/** A plan does not hold its source, so its steps are commands or sentences, and are not checked in turn. */
export function stepsForPlan(judgement: Judgement, mayTarget = true): PlanSteps {
  const { change } = judgement;
  const last = { title: LAST_STEP, edits: [], commands: ["terraform apply"] };
  if (stepErrors(judgement).length === 0) return { steps: [{ ...last, ...lossesWhere(judgement, () => true) }] };
  const edits = [...movesFor(change), ...editsFor(change, true)];
  if (edits.length === 0) return { steps: [] };

  const targets = mayTarget ? targetsFor(edits, judgement) : undefined;
  const targeted = new Set<string | undefined>(targets);
  const kept = keptResources(edits);
  const isFirst = (resource: Resource | undefined): boolean =>
    targets ? targeted.has(resource?.address) : !kept.has(resource);
  const first = {
    title: titleOf(edits, change),
    edits: targets ? [] : describeEdits(edits, { isByHand: true }),
    commands: targets ? [`terraform apply ${targets.map((address) => `-target=${shellWord(address)}`).join(" ")}`] : [],
    ...lossesWhere(judgement, isFirst),
  };
  const laterLosses = lossesWhere(judgement, (resource) => !isFirst(resource));
  const temporary = joined(editsOfKind(edits, "temporary-topic").map(({ name }) => quote(name)));
  if (!temporary) return { steps: [first, { ...last, ...laterLosses }], targets };
  const keepTemporary = `Keep the temporary ${temporary}, named by no group, with its reader.`;
  return {
    steps: [
      first,
      { title: REPLACE_STEP, edits: [keepTemporary], commands: [], ...laterLosses },
      { ...last, loses: [`whatever dead letters are still unread in ${temporary}`], unapproved: [] },
    ],
  };
}
