import path from "node:path";
import { disk } from "../io/files";
import { indexBy, unique } from "../support/collections";
import { InputError } from "../support/input-error";
import { baselinesOf, hasLocalBackend } from "./baseline/backend";
import { GIT_PREFIX } from "./baseline/commit";
import { loadBaselines } from "./baseline/load-baselines";
import { commitFinder, pairsAgainstCommit, type CommitFinder, type GitLoadOptions } from "./baseline/commit-pairs";
import { pairInputs } from "./baseline/pair-inputs";
import type { Pair } from "./pairing";
import { loadPlaced } from "./placed-inputs";
import { environmentsOfCopy } from "./roots/environments";

export interface BaselineOptions {
  /** What is deployed: states, older configurations, an older `cdktf.out`, or one `git:REF`. */
  readonly against?: string | readonly string[] | undefined;
  /** The stacks that have never been deployed, where the baselines do not show that. */
  readonly firstDeploy?: string | readonly string[] | undefined;
}

function listed(value: string | readonly string[] | undefined): string[] {
  return [value ?? []].flat();
}

/** A `.tf` file stands for its folder, since Terraform never reads it without the others. */
function withoutRepeats(paths: readonly string[]): string[] {
  const targets = paths.map((each) =>
    /\.(tf|tofu)$/.test(each) && disk.kindOf(each) === "file" ? path.dirname(each) : each,
  );
  return [...indexBy(targets, (target) => path.resolve(target)).values()];
}

/** Terraform will apply the output to the state in its folder, whichever stack that state says it is for. */
function withStateBeside(pair: Pair, outputFile: string): Pair {
  const { after: input } = pair;
  if (input.kind !== "configuration" || !hasLocalBackend(input)) return pair;
  const folder = path.dirname(outputFile);
  const [{ state, unreadable } = {}] = baselinesOf([{ input, folder }]);
  if (unreadable !== undefined)
    throw new InputError(disk.label(folder), `its state could not be read (${unreadable}); name one with --against`);
  return state ? { after: input, before: state } : pair;
}

/** Undefined when the baseline is not a commit. */
export function commitFinderFor({ against }: BaselineOptions): CommitFinder | undefined {
  const baselines = unique(listed(against));
  const commit = baselines.find((baseline) => baseline.startsWith(GIT_PREFIX));
  if (commit === undefined) return undefined;
  if (baselines.length > 1) throw new InputError(commit, "a commit cannot be combined with another baseline");
  return commitFinder(commit.slice(GIT_PREFIX.length));
}

/** The stacks at some paths, each with its "before": none, some files, or one commit. */
export function pairsAt(
  paths: readonly string[],
  baselines: BaselineOptions,
  options: GitLoadOptions = {},
  commitOf = commitFinderFor(baselines),
): Pair[] {
  const targets = withoutRepeats(paths);
  const against = withoutRepeats(listed(baselines.against));
  const firstDeploys = listed(baselines.firstDeploy);
  if (commitOf) return pairsAgainstCommit(targets, commitOf, firstDeploys, options);
  const inputs = targets.flatMap((target) => loadPlaced(target, options));
  const inputFiles = [...targets, ...inputs.map(({ input }) => input.file)];
  const environments = against.flatMap((baseline) => environmentsOfCopy(baseline, targets, options.environments ?? []));
  const older = loadBaselines(against, inputFiles, { variables: options.variables, baselineOf: targets, environments });
  const pairs = pairInputs(inputs, older, firstDeploys);
  const { outputFile } = options;
  return outputFile === undefined || older.length > 0 ? pairs : pairs.map((pair) => withStateBeside(pair, outputFile));
}
