import path from "node:path";
import { runInShell } from "../../io/child-processes";
import { disk } from "../../io/files";
import { InputError } from "../../support/input-error";
import type { Commit } from "../baseline/commit";
import { notInCommit, pairInputs } from "../baseline/pair-inputs";
import { removedStack, type Pair } from "../pairing";
import { loadPlaced } from "../placed-inputs";
import { APP_FILE, runApp } from "../run-app";
import type { PlacedInput } from "../stack-names";
import type { VariableInput } from "../variables";
import { withCheckout, type InCheckout } from "./checkout";
import { holdsApp, type App } from "./find-apps";

export interface AppOptions {
  /** The command that installs an app's packages. It runs in the app's folder. */
  readonly install: string;
  readonly firstDeploy?: readonly string[] | undefined;
  readonly variables?: readonly VariableInput[] | undefined;
}

function synthesize(app: App, label: string, { install, variables }: AppOptions): PlacedInput[] {
  if (install && runInShell(install, { cwd: app.folder }) !== 0) {
    const advice = `fix the error above, which came from: ${install}`;
    throw new InputError(label, `its packages could not be installed; ${advice}`);
  }
  return loadPlaced(runApp(app.folder, { ...app, label }), { variables });
}

/** The base takes its own version of each variable file that it has. */
function variableInBase(variable: VariableInput, inCheckout: InCheckout): VariableInput {
  if (!("file" in variable)) return variable;
  const file = inCheckout(variable.file);
  return disk.kindOf(file) === "file" ? { file } : variable;
}

function stacksInBase(app: App, base: Commit, inCheckout: InCheckout, options: AppOptions): PlacedInput[] {
  if (app.folderInBase === undefined) return [];
  const label = base.label(app.folderInBase);
  const variables = options.variables?.map((variable) => variableInBase(variable, inCheckout));
  const stacks = synthesize({ ...app, folder: inCheckout(app.folderInBase) }, label, { ...options, variables });
  // Reports name the commit, and not the folder that it was copied to.
  return stacks.map((each) => ({ ...each, input: { ...each.input, file: label } }));
}

function pairsOfApp(app: App, baselines: readonly PlacedInput[], base: Commit, options: AppOptions): Pair[] {
  const label = disk.label(path.join(app.folder, APP_FILE));
  const stacks = holdsApp(disk, app) ? synthesize(app, label, options) : [];
  if (stacks.length === 0) return baselines.map(({ input }) => removedStack(input, label));
  const firstDeploys = options.firstDeploy?.filter((name) => stacks.some(({ input }) => input.name === name));
  const pairs = pairInputs(stacks, baselines, firstDeploys);
  return pairs.map((pair) => (pair.before ? pair : { ...pair, firstDeploy: notInCommit(base.ref) }));
}

/**
 * Runs each app as it is and as it was in the base commit, and pairs the stacks of the two. Modules and other files
 * are read on first use, so the pairs can be used only inside `work`, while the base is still checked out.
 */
export function withPairsOfApps<T>(
  apps: readonly App[],
  base: Commit,
  options: AppOptions,
  work: (pairs: Pair[]) => T,
): T {
  const areAllNew = apps.every(({ folderInBase }) => folderInBase === undefined);
  if (areAllNew) return work(apps.flatMap((app) => pairsOfApp(app, [], base, options)));
  return withCheckout(base, (inCheckout) =>
    work(apps.flatMap((app) => pairsOfApp(app, stacksInBase(app, base, inCheckout, options), base, options))),
  );
}
