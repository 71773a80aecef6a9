import path from "node:path";
import type { Commit } from "../inputs/baseline/commit";
import { commitFinderFor, pairsAt, type BaselineOptions } from "../inputs/comparisons";
import type { LoadOptions } from "../inputs/load";
import type { Pair } from "../inputs/pairing";
import { environmentsAt, environmentsOf, type Environment } from "../inputs/roots/environments";
import { rootsBelow } from "../inputs/roots/search";
import { assertVariablesAreDeclared, type VariableInput } from "../inputs/variables";
import { disk } from "../io/files";
import { isInside } from "../io/paths";
import { InputError } from "../support/input-error";
import { findConfigFor, readConfig } from "./config-file";
import { loadSettings, type Settings, type SettingsOptions } from "./settings";

export interface InputOptions extends SettingsOptions, BaselineOptions {
  /** Values for root variables, as `--var-file` and `--var` give them. A later one wins. */
  readonly variables?: readonly VariableInput[] | undefined;
  /** The folder of the `.tf` files behind a plan, when it is neither the plan's nor the working directory. */
  readonly source?: string | undefined;
  /** Each path is a folder, and every root below it that has RocketMQ in it is checked. */
  readonly recursive?: boolean | undefined;
}

/** A mistake in the commit's configuration must not stop the change that corrects it. */
function environmentsListedIn(commit: Commit, configFile: string): Environment[] {
  if (!isInside(path.resolve(configFile), commit.root) || commit.kindOf(configFile) !== "file") return [];
  // Read outside the `try`, since a file that Git cannot fetch is no mistake in the configuration.
  commit.bytes(configFile);
  try {
    return environmentsOf(readConfig(configFile, commit).config.roots, configFile);
  } catch (error) {
    if (error instanceof InputError) return [];
    throw error;
  }
}

function nothingFound(folder: string): InputError {
  const advice = disk.kindOf(path.join(folder, "cdktf.json"))
    ? "run `cdktf synth` first"
    : "name a Terraform folder, a manifest, a plan or a state";
  return new InputError(
    folder,
    `it has no cdktf.out or rocketmq.yaml, and no Terraform root with RocketMQ below it; ${advice}`,
  );
}

/** The stacks that the paths stand for, each with its baseline, and the settings that hold for them. */
export function readInputs(
  paths: readonly string[],
  options: InputOptions & Pick<LoadOptions, "outputFile">,
): { pairs: Pair[]; settings: Settings } {
  const { source, variables, outputFile, recursive } = options;
  const commitOf = commitFinderFor(options);
  const found = recursive ? paths.flatMap((folder) => rootsBelow(folder, commitOf?.(folder))) : paths;
  const configFile = options.config ?? findConfigFor(found) ?? false;
  const settings = loadSettings({ ...options, config: configFile });
  const environments = configFile ? environmentsOf(settings.config.roots, configFile) : [];

  const listed = recursive ? environments.map(({ folder }) => folder) : [];
  const targets = [...found, ...listed.filter((folder) => paths.some((each) => isInside(folder, each)))];
  // A hook or a workflow compares with a commit, and runs before the first RocketMQ resource is added too.
  const empty =
    recursive && targets.length === 0 && paths.find((each) => !commitOf || disk.kindOf(path.join(each, "cdktf.json")));
  if (empty) throw nothingFound(empty);

  const formerEnvironments = (commit: Commit): Environment[] =>
    configFile ? environmentsAt(commit, environmentsListedIn(commit, configFile), environments) : [];
  const loadOptions = { source, variables, outputFile, environments, formerEnvironments };
  const pairs = pairsAt(targets, options, loadOptions, commitOf);
  assertVariablesAreDeclared(
    pairs.map(({ after }) => after),
    variables,
  );
  return { pairs, settings };
}
