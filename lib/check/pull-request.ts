import { GIT_PREFIX } from "../inputs/baseline/commit";
import { commitFinder } from "../inputs/baseline/git";
import { withDistinctNames } from "../inputs/baseline/pair-inputs";
import { pairsOfApps, type AppOptions } from "../inputs/pull-request/app-pairs";
import { findBase } from "../inputs/pull-request/base";
import { findApps } from "../inputs/pull-request/find-apps";
import { nameOfPath } from "../inputs/stack-names";
import { isInside } from "../io/paths";
import { findConfigFor } from "./config-file";
import { judge, type Judgement } from "./judge";
import { readInputs, type InputOptions } from "./read-inputs";

export interface PullRequestOptions extends Omit<InputOptions, "against" | "firstDeploy">, AppOptions {
  /** The commit to compare with. Without it, the one that GitHub or GitLab names. */
  readonly base?: string | undefined;
  /** The command that runs an app, in place of the one in its cdktf.json. */
  readonly synth?: string | undefined;
}

/** Checks the working tree against a base commit. Apps are run on both sides; manifests and source are only read. */
export function judgePullRequest(paths: readonly string[], options: PullRequestOptions): Judgement {
  const ref = findBase(options.base);
  const base = commitFinder(ref)(".");
  const { apps, others } = findApps(paths, base, options.synth || undefined);
  const ofApps = pairsOfApps(apps, base, options);

  const searches = paths.length === 0 && !apps.some(({ folder }) => folder === ".");
  const firstDeploy = options.firstDeploy?.filter((name) => !ofApps.some(({ after }) => after.name === name));
  const config =
    options.config ?? (apps.length > 0 ? findConfigFor([...apps.map(({ folder }) => folder), ...others]) : undefined);
  const inputOptions = { ...options, config, against: GIT_PREFIX + ref, firstDeploy, recursive: searches };
  const { pairs, settings } = readInputs(searches ? ["."] : others, inputOptions);
  // A manifest that the search finds in an app's folder is a part of that app.
  const outsideApps = pairs.filter(
    ({ after }) => !searches || !apps.some(({ folder }) => isInside(after.file, folder)),
  );
  const all = [...ofApps, ...outsideApps].map((pair) => ({ ...pair, place: nameOfPath(pair.after.file, "file") }));
  return judge(withDistinctNames(all), settings);
}
