import type { Judgement } from "../check/judge";
import type { Pair } from "../inputs/pairing";
import type { Finding, Step } from "../model/finding";
import { dataLoss, lossesOf } from "../rules/data-loss";
import type { Edit } from "./edit";
import { stepPatch, stepStacks, type StepStack } from "./step-documents";
import { describeEdits, LAST_STEP, titleOf } from "./wording";

export interface RolloutStep extends Step {
  /** The losses of this step that still need an approval. */
  readonly unapproved: readonly Finding[];
  /** The Terraform JSON to apply. A plan has none. */
  readonly stacks?: readonly StepStack[];
  /** For HCL: the diff that makes the step from the wanted source. */
  readonly patch?: string;
  /** The edited stacks and their edits, from which the step can be edited further. A plan has none. */
  readonly basis?: { readonly pairs: readonly Pair[]; readonly edits: readonly Edit[] };
}

/** A step is judged without `failOnWarnings`, which may have made an error of a loss in the whole change. */
function unapprovedIn({ report }: Judgement, whole: Judgement): Finding[] {
  const keyOf = ({ stack, resource }: Finding): string => `${stack} ${resource}`;
  const refused = new Set(unapprovedLosses(whole).map(keyOf));
  return report.findings
    .filter((finding) => finding.rule === dataLoss.id && (finding.severity === "error" || refused.has(keyOf(finding))))
    .map((finding) => ({ ...finding, severity: "error" }));
}

export function unapprovedLosses({ report }: Judgement): Finding[] {
  return report.findings.filter(({ rule, severity }) => rule === dataLoss.id && severity === "error");
}

/** A step can show a loss that the whole change hides, such as a retype of a topic that must first be moved. */
export function stillToApprove(steps: readonly RolloutStep[], whole: Judgement): Finding[] {
  const ofWhole = unapprovedLosses(whole);
  const keysOf = ({ stack, resource, message }: Finding): string[] => [`${stack} ${resource}`, `${stack} ${message}`];
  const shown = new Set(ofWhole.flatMap(keysOf));
  const ofSteps = steps.flatMap(({ unapproved }) => unapproved);
  return [...ofWhole, ...ofSteps.filter((finding) => !keysOf(finding).some((key) => shown.has(key)))];
}

/** The step that the judgement is about. With no edits it is the last one, the wanted configuration. */
export function stepOf(judgement: Judgement, edits: readonly Edit[], whole: Judgement): RolloutStep {
  const { pairs, change } = judgement;
  const stacksToDestroy = pairs.filter((pair) => pair.isRemoved).map(({ after }) => `Destroy the stack ${after.name}.`);
  const unapproved = unapprovedIn(judgement, whole);
  return {
    title: edits.length > 0 ? titleOf(edits, change) : LAST_STEP,
    edits: [...describeEdits(edits), ...stacksToDestroy],
    commands: [],
    loses: lossesOf(change).map(({ message }) => message),
    unapproved,
    stacks: stepStacks(pairs, edits, whole),
    // HCL has no protection of ours, so nothing else would stop the loss.
    patch: unapproved.length === 0 ? stepPatch(pairs) : "",
    basis: { pairs, edits },
  };
}
