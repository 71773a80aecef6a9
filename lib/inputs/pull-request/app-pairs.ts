import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { runInShell } from "../../io/child-processes";
import { disk, displayPath, onFile } from "../../io/files";
import { git } from "../../io/git";
import { withoutInterrupts } from "../../io/interrupts";
import { InputError } from "../../support/input-error";
import { GIT_PREFIX, realPathOf, type Commit } from "../baseline/commit";
import { pairInputs } from "../baseline/pair-inputs";
import { removedStack, type Pair } from "../pairing";
import { loadPlaced } from "../placed-inputs";
import { runApp } from "../run-app";
import type { PlacedInput } from "../stack-names";
import { holdsApp, type App } from "./find-apps";

export interface AppOptions {
  /** Runs in the app's folder before the app does. */
  readonly install: string;
  readonly firstDeploy?: readonly string[] | undefined;
}

/** Gives the work a copy of the commit's files, and changes nothing in the repository. */
function withCheckout<T>(commit: Commit, work: (top: string) => T): T {
  return withoutInterrupts(() => {
    const scratch = onFile(tmpdir(), () => mkdtempSync(path.join(tmpdir(), "rocketmq-iac-")));
    try {
      const top = path.join(scratch, "base");
      mkdirSync(top);
      const env = { GIT_INDEX_FILE: path.join(scratch, "index") };
      const args = [
        `--work-tree=${top}`,
        "read-tree",
        "--reset",
        "-u",
        "--no-sparse-checkout",
        "--end-of-options",
        commit.ref,
      ];
      if (!git(commit.root, args, { env })) throw new InputError(GIT_PREFIX + commit.ref, "Git cannot check it out");
      return work(top);
    } finally {
      rmSync(scratch, { recursive: true, force: true });
    }
  });
}

function synthesize(app: App, label: string, { install }: AppOptions): PlacedInput[] {
  if (install && runInShell(install, { cwd: app.folder }) !== 0)
    throw new InputError(
      label,
      `its packages could not be installed; fix the error above, which came from: ${install}`,
    );
  return loadPlaced(runApp(app.folder, { ...app, label }));
}

function pairsOfApp(app: App, stacksInBase: readonly PlacedInput[], base: Commit, options: AppOptions): Pair[] {
  const label = displayPath(path.join(app.folder, "cdktf.json"));
  const stacks = holdsApp(disk, app) ? synthesize(app, label, options) : [];
  if (stacks.length === 0) return stacksInBase.map(({ input }) => removedStack(input, label));
  const firstDeploys = options.firstDeploy?.filter((name) => stacks.some(({ input }) => input.name === name));
  return pairInputs(stacks, stacksInBase, firstDeploys).map((pair) =>
    pair.before ? pair : { ...pair, firstDeploy: `${GIT_PREFIX}${base.ref} holds no such stack` },
  );
}

/** Runs each app as it is and as it was in the base commit, and pairs the stacks of the two. */
export function pairsOfApps(apps: readonly App[], base: Commit, options: AppOptions): Pair[] {
  if (!apps.some((app) => holdsApp(base, app))) return apps.flatMap((app) => pairsOfApp(app, [], base, options));
  return withCheckout(base, (top) =>
    apps.flatMap((app) => {
      const label = base.label(app.folder);
      const folder = path.join(top, path.relative(base.root, realPathOf(app.folder)));
      const stacks = holdsApp(base, app) ? synthesize({ ...app, folder }, label, options) : [];
      // Reports name the commit, and not the folder that it was copied to.
      const named = stacks.map((each) => ({ ...each, input: { ...each.input, file: label } }));
      return pairsOfApp(app, named, base, options);
    }),
  );
}
