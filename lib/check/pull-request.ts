import { GIT_PREFIX } from "../inputs/baseline/commit";
import { commitFinder } from "../inputs/baseline/commit-pairs";
import { withDistinctNames } from "../inputs/baseline/pair-inputs";
import { withPairsOfApps, type AppOptions } from "../inputs/pull-request/app-pairs";
import { findBase } from "../inputs/pull-request/base";
import { findApps, type App } from "../inputs/pull-request/find-apps";
import { nameOfPath } from "../inputs/stack-names";
import { assertVariablesAreDeclared } from "../inputs/variables";
import { unique } from "../support/collections";
import { judge, type Judgement } from "./judge";
import { readInputs, type InputOptions } from "./read-inputs";

export interface PullRequestOptions extends Omit<InputOptions, "against" | "firstDeploy">, AppOptions {
  /** The commit to compare with. Without it, the one that GitHub or GitLab names. */
  readonly base?: string | undefined;
  /** The command that runs an app, in place of the one in its cdktf.json. */
  readonly synth?: string | undefined;
}

/** The manifests and the Terraform source, which are only read. With no path, those below the working directory. */
function readSource(
  paths: readonly string[] | undefined,
  apps: readonly App[],
  options: InputOptions,
): ReturnType<typeof readInputs> {
  const appFolders = apps.flatMap(({ folder, folderInBase = folder }) => unique([folder, folderInBase]));
  return readInputs(paths ?? ["."], { ...options, appFolders, recursive: paths === undefined });
}

/** Checks the working tree against a base commit. The judgement can be used only inside `work`. */
export function withPullRequest<T>(
  paths: readonly string[],
  options: PullRequestOptions,
  work: (judgement: Judgement) => T,
): T {
  const ref = findBase(options.base);
  const base = commitFinder(ref)(".");
  const { apps, others } = findApps(paths, base, options.synth || undefined);
  return withPairsOfApps(apps, base, options, (ofApps) => {
    const firstDeploy = options.firstDeploy?.filter((name) => !ofApps.some(({ after }) => after.name === name));
    const against = GIT_PREFIX + ref;
    const source = readSource(paths.length > 0 ? others : undefined, apps, { ...options, against, firstDeploy });
    const pairs = [...ofApps, ...source.pairs].map((pair) => ({ ...pair, place: nameOfPath(pair.after.file, "file") }));
    assertVariablesAreDeclared(pairs, options.variables);
    return work(judge(withDistinctNames(pairs), source.settings));
  });
}
