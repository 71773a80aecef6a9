import type { LoadOptions } from "./inputs/load";
import { assertVariablesAreDeclared } from "./inputs/variables";
import { refuseLivePath } from "./live/location";
import { lazy } from "./support/collections";
import { InputError } from "./support/input-error";
import { hasErrors, type Report, type Review, type Step } from "./model/finding";
import { waiverUnused } from "./rules/waiver-unused";
import { judge, type Judgement } from "./check/judge";
import { fixesOf } from "./fix/fixes";
import { rolloutOf } from "./rollout/rollout";
import { withOnlyNewWarnings } from "./check/only-new";
import { readInputs, type InputOptions } from "./check/read-inputs";
import { explainingRefusedPlans } from "./check/refused-plan";

export type CheckOptions = InputOptions;

/** @internal */
export function judgePaths(
  paths: string | readonly string[],
  options: CheckOptions & Pick<LoadOptions, "outputFile"> = {},
): Judgement {
  [paths].flat().forEach(refuseLivePath);
  const { pairs, settings } = explainingRefusedPlans(() => readInputs([paths].flat(), options));
  assertVariablesAreDeclared(pairs, options.variables);
  return judge(pairs, settings);
}

/** @internal */
export function reportOf(judgement: Judgement): Report {
  return judgement.settings.onlyNew ? withOnlyNewWarnings(judgement) : judgement.report;
}

/** The steps only add to a report, so a step that cannot be written does not stop it. */
function stepsIfSeveral(judgement: Judgement): readonly Step[] {
  try {
    const { steps } = rolloutOf(judgement);
    return steps.length > 1 ? steps : [];
  } catch (error) {
    if (error instanceof InputError) return [];
    throw error;
  }
}

/** @internal */
export function reviewOf(judgement: Judgement): Review {
  const { change, settings } = judgement;
  const report = reportOf(judgement);
  const steps = lazy(() => (hasErrors(report) ? stepsIfSeveral(judgement) : []));
  return { report, change, rules: [...settings.rules, waiverUnused], steps, fixes: lazy(() => fixesOf(judgement)) };
}

/** Checks Terraform folders, manifests, `cdktf.out`, plans or states together. It throws `InputError` when it cannot. */
export function check(paths: string | readonly string[], options?: CheckOptions): Report {
  return reportOf(judgePaths(paths, options));
}

/** Like `check`, with all that `formatReview` needs. */
export function review(paths: string | readonly string[], options?: CheckOptions): Review {
  return reviewOf(judgePaths(paths, options));
}
