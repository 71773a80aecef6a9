import path from "node:path";
import type { Commit } from "../inputs/baseline/commit";
import { commitFinderFor, pairsAt, type BaselineOptions } from "../inputs/comparisons";
import type { LoadOptions } from "../inputs/load";
import type { Pair } from "../inputs/pairing";
import { environmentsAt, environmentsOf, type Environment } from "../inputs/roots/environments";
import { rootsBelow } from "../inputs/roots/search";
import { isApp } from "../inputs/run-app";
import type { VariableInput } from "../inputs/variables";
import { foldersUpFrom, isInside } from "../io/paths";
import { CONFIG_NAMES } from "../model/config";
import { InputError } from "../support/input-error";
import { readConfig } from "./config-file";
import { settingsFor, type Settings, type SettingsOptions } from "./settings";

export interface InputOptions extends SettingsOptions, BaselineOptions {
  /** Values for root variables, as `--var-file` and `--var` give them. A later one wins. */
  readonly variables?: readonly VariableInput[] | undefined;
  /** The folder of the `.tf` files behind a plan, when it is neither the plan's nor the working directory. */
  readonly source?: string | undefined;
  /** Each path is a folder, and every root below it that has RocketMQ in it is checked. */
  readonly recursive?: boolean | undefined;
}

/** A mistake in the commit's configuration must not stop the change that corrects it. */
function environmentsListedIn(commit: Commit, presentFile: string | undefined): Environment[] {
  // The change may have deleted or moved the configuration, together with the roots that it listed.
  const usualFiles = foldersUpFrom(".").flatMap((folder) => CONFIG_NAMES.map((name) => path.join(folder, name)));
  const candidates = presentFile === undefined ? usualFiles : [path.resolve(presentFile), ...usualFiles];
  const configFile = candidates.find((file) => isInside(file, commit.root) && commit.kindOf(file) === "file");
  if (configFile === undefined) return [];
  // Read outside the `try`, since a file that Git cannot fetch is not a mistake in the configuration.
  commit.bytes(configFile);
  try {
    return environmentsOf(readConfig(configFile, commit).config.roots, configFile);
  } catch (error) {
    if (error instanceof InputError) return [];
    throw error;
  }
}

/** Against a commit, finding nothing is no error: a hook or a workflow also runs before RocketMQ is first added. */
function assertMayBeEmpty(folder: string, isAgainstCommit: boolean): void {
  if (isAgainstCommit && !isApp(folder)) return;
  const advice = isApp(folder) ? "run `cdktf synth` first" : "name a Terraform folder, a manifest, a plan or a state";
  throw new InputError(
    folder,
    `it has no cdktf.out or rocketmq.yaml, and no Terraform root with RocketMQ below it; ${advice}`,
  );
}

interface ReadOptions extends InputOptions, Pick<LoadOptions, "outputFile"> {
  /** The apps that are checked in the same run. Their own manifests and modules are not stacks. */
  readonly appFolders?: readonly string[];
}

/**
 * The stacks that the paths stand for, each with its baseline, and the settings that hold for them.
 * @internal
 */
export function readInputs(paths: readonly string[], options: ReadOptions): { pairs: Pair[]; settings: Settings } {
  const { source, variables, outputFile, recursive, appFolders = [] } = options;
  const commitOf = commitFinderFor(options);
  const found = recursive ? paths.flatMap((folder) => rootsBelow(folder, appFolders, commitOf?.(folder))) : paths;
  const settings = settingsFor([...appFolders, ...found], options);
  const configFile = settings.configFile?.file;
  const environments = configFile ? environmentsOf(settings.config.roots, configFile) : [];

  const listed = recursive ? environments.map(({ folder }) => folder) : [];
  const targets = [...found, ...listed.filter((folder) => paths.some((each) => isInside(folder, each)))];
  if (recursive && targets.length === 0 && appFolders.length === 0) {
    for (const folder of paths) assertMayBeEmpty(folder, commitOf !== undefined);
  }

  const formerEnvironments = (commit: Commit): Environment[] =>
    options.config === false ? [] : environmentsAt(commit, environmentsListedIn(commit, configFile), environments);
  const loadOptions = { source, variables, outputFile, environments, formerEnvironments };
  return { pairs: pairsAt(targets, options, loadOptions, commitOf), settings };
}
