import { pairsAt, type BaselineOptions } from "./inputs/comparisons";
import type { LoadOptions } from "./inputs/load";
import { assertVariablesAreDeclared, type VariableInput } from "./inputs/variables";
import { refuseLivePath } from "./live/location";
import { lazy } from "./support/collections";
import { hasErrors, type Report, type Review } from "./model/finding";
import { waiverUnused } from "./rules/waiver-unused";
import { findConfigFor } from "./check/config-file";
import { judge, type Judgement } from "./check/judge";
import { fixesOf } from "./fix/fixes";
import { rolloutOf } from "./rollout/rollout";
import { loadSettings, type SettingsOptions } from "./check/settings";

export interface CheckOptions extends SettingsOptions, BaselineOptions {
  /** Values for root variables, as `--var-file` and `--var` give them. A later one wins. */
  readonly variables?: readonly VariableInput[] | undefined;
  /** The folder of the `.tf` files behind a plan, when it is neither the plan's nor the working directory. */
  readonly source?: string | undefined;
}

export function judgePaths(
  paths: string | readonly string[],
  options: CheckOptions & Pick<LoadOptions, "outputFile"> = {},
): Judgement {
  [paths].flat().forEach(refuseLivePath);
  const settings = loadSettings({ ...options, config: options.config ?? findConfigFor([paths].flat()) ?? false });
  const { source, variables, outputFile } = options;
  const pairs = pairsAt([paths].flat(), options, { source, variables, outputFile });
  assertVariablesAreDeclared(
    pairs.map(({ after }) => after),
    variables,
  );
  return judge(pairs, settings);
}

export function reviewOf(judgement: Judgement): Review {
  const { report, change, settings } = judgement;
  const steps = lazy(() => {
    const route = hasErrors(report) ? rolloutOf(judgement).steps : [];
    return route.length > 1 ? route : [];
  });
  return { report, change, rules: [...settings.rules, waiverUnused], steps, fixes: lazy(() => fixesOf(judgement)) };
}

/** Checks manifests, Terraform JSON, `cdktf.out`, plans or states together. It throws `InputError` when it cannot. */
export function check(paths: string | readonly string[], options?: CheckOptions): Report {
  return judgePaths(paths, options).report;
}

/** Like `check`, with all that `formatReview` needs. */
export function review(paths: string | readonly string[], options?: CheckOptions): Review {
  return reviewOf(judgePaths(paths, options));
}
