import path from "node:path";
import { disk, displayPath, STANDARD_INPUT } from "../../io/files";
import { normalizedPath, repositoryAround } from "../../io/paths";
import { cached, groupBy } from "../../support/collections";
import { InputError } from "../../support/input-error";
import { isStackOfApp } from "../input";
import { loadPlaced, type PlacedLoadOptions } from "../placed-inputs";
import type { Environment } from "../roots/environments";
import { removedStack, type Pair } from "../pairing";
import {
  firstDeploysAmong,
  notInCommit,
  probablyRenamed,
  SAID_BY_USER,
  withDistinctNames,
  type PlacedPair,
} from "./pair-inputs";
import type { PlacedInput } from "../stack-names";
import { Commit, GIT_PREFIX, realPathOf, repositoryOf } from "./commit";
import { assertIsBaseline } from "./load-baselines";
import { formerPathOf, goneStacks, holdsStack, rootsThatBecameModules } from "./former-paths";
import { Matching } from "./matching";

export interface GitLoadOptions extends PlacedLoadOptions {
  /** The environments that were deployed from a commit. */
  readonly formerEnvironments?: (commit: Commit) => readonly Environment[];
}

export type CommitFinder = (target: string) => Commit;

/** One path that was asked for. */
interface Target {
  readonly commit: Commit;
  /** None when it is gone. */
  readonly inputs: readonly PlacedInput[];
  /** Where the commit has it, if it does. */
  readonly former: string | undefined;
}

/** Opens the commit that a path is compared with, once for each repository. */
export function commitFinder(ref: string): CommitFinder {
  const commits = new Map<string | undefined, Commit>();
  return (target) =>
    cached(commits, repositoryAround(realPathOf(target)), () => {
      const root = repositoryOf(target);
      if (!root) throw new InputError(GIT_PREFIX + ref, `${displayPath(target)} is not in a git repository`);
      return new Commit(ref, root);
    });
}

function readTarget(target: string, commit: Commit, options: GitLoadOptions): Target {
  const former = formerPathOf(target, commit);
  const isGone = former !== undefined && !holdsStack(disk, target);
  const inputs = isGone ? [] : loadPlaced(target, options);
  if (inputs.some(({ input }) => input.kind !== "configuration")) {
    throw new InputError(
      disk.label(target),
      `only a configuration can be compared with ${GIT_PREFIX}${commit.ref}; a plan already holds its prior state`,
    );
  }
  if (former === undefined && (commit.ignores(target) || inputs.some(({ input }) => isStackOfApp(input)))) {
    throw new InputError(
      disk.label(target),
      `it is generated and not in ${commit.ref}, so there is nothing to compare with; use \`rocketmq-iac pull-request\`, or synthesize that commit too and pass its output to --against`,
    );
  }
  return { commit, inputs, former };
}

/** The paths of one repository against its commit. */
function pairsIn(
  commit: Commit,
  targets: readonly Target[],
  firstDeploys: ReadonlySet<PlacedInput>,
  options: GitLoadOptions,
): PlacedPair[] {
  const formerOptions = {
    variables: options.variables,
    files: commit,
    environments: options.formerEnvironments?.(commit),
  };
  const inputs = targets.flatMap((target) => target.inputs);
  const isFirstDeploy = (input: PlacedInput): boolean => firstDeploys.has(input);
  const baselineOf = new Map<PlacedInput, PlacedInput>();
  const placeOfLeftOver = new Map<PlacedInput, string>();
  const found = targets.filter(({ former }) => former !== undefined);
  const byFormerPath = groupBy(found, ({ former = "" }) => path.resolve(former));
  for (const [former, group] of byFormerPath) {
    const file = normalizedPath(former);
    const baselines = loadPlaced(file, formerOptions);
    for (const { input } of baselines) assertIsBaseline(input);
    const matching = new Matching(
      group.flatMap((target) => target.inputs),
      baselines,
      isFirstDeploy,
    );
    for (const [input, baseline] of matching.baselineOf) baselineOf.set(input, baseline);
    for (const baseline of matching.leftOver) placeOfLeftOver.set(baseline, displayPath(file));
  }

  const unpaired = inputs.filter((input) => !baselineOf.has(input) && !isFirstDeploy(input));
  const wasRead = (target: string): boolean => byFormerPath.has(path.resolve(target));
  const isUnread = (gone: string): boolean =>
    !wasRead(gone) && !(gone.endsWith(".tf.json") && wasRead(path.dirname(gone)));
  const origins = [
    ...(unpaired.length > 0 ? goneStacks(commit, isUnread, formerOptions) : []),
    ...rootsThatBecameModules(unpaired, commit, formerOptions),
  ];
  const moved = new Matching(unpaired, [...placeOfLeftOver.keys(), ...origins], isFirstDeploy);
  const [withoutBaseline] = moved.unpaired();
  const [leftOver] = moved.leftOver;
  if (withoutBaseline && leftOver) throw probablyRenamed(withoutBaseline, inputs, leftOver.input);

  const pairs = inputs.map((each): PlacedPair => {
    const before = (baselineOf.get(each) ?? moved.baselineOf.get(each))?.input;
    const reason = isFirstDeploy(each) ? SAID_BY_USER : notInCommit(commit.ref);
    return { after: each.input, place: each.place, before, firstDeploy: before ? undefined : reason };
  });
  const removed = [...placeOfLeftOver].filter(([baseline]) => moved.leftOver.has(baseline));
  return [...pairs, ...removed.map(([{ input, place }, file]) => ({ ...removedStack(input, file), place }))];
}

/** Each path against itself in a commit. A path that is gone is a removed stack. */
export function pairsAgainstCommit(
  paths: readonly string[],
  commitOf: CommitFinder,
  firstDeployNames: readonly string[],
  options: GitLoadOptions,
): Pair[] {
  if (paths.includes(STANDARD_INPUT))
    throw new InputError(disk.label(STANDARD_INPUT), `it has no path to look up in a commit; name the file`);
  const targets = paths.map((target) => readTarget(target, commitOf(target), options));
  const firstDeploys = firstDeploysAmong(
    targets.flatMap(({ inputs }) => inputs),
    firstDeployNames,
  );
  const byCommit = groupBy(targets, ({ commit }) => commit);
  return withDistinctNames([...byCommit].flatMap(([commit, group]) => pairsIn(commit, group, firstDeploys, options)));
}
