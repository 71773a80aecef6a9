import path from "node:path";
import { disk, readText, type Files } from "../../io/files";
import { isInside, normalizedPath } from "../../io/paths";
import { unique } from "../../support/collections";
import type { Commit } from "../baseline/commit";
import { filesBelow } from "../roots/search";
import { APP_FILE, APP_MANIFEST, type AppOverrides } from "../run-app";

export interface App extends AppOverrides {
  readonly folder: string;
  /** Where the base commit has the app. It is undefined for a new app. */
  readonly folderInBase?: string | undefined;
}

/** With a command of its own, an app needs no cdktf.json. */
export function holdsApp(files: Files, { folder, command }: App): boolean {
  const signs = command === undefined ? [APP_FILE] : [APP_FILE, "package.json"];
  return files.kindOf(folder) === "folder" && signs.some((name) => files.kindOf(path.join(folder, name)));
}

function appFoldersAmong(paths: readonly string[]): string[] {
  return paths.filter((file) => path.basename(file) === APP_FILE).map((file) => path.dirname(file));
}

function usesRocketMq(files: Files, folder: string): boolean {
  const file = path.join(folder, "package.json");
  return files.kindOf(file) === "file" && /rocketmq/i.test(readText(files, file));
}

/** An app that has nothing to do with RocketMQ is not run unless it is named. */
function appFoldersBelow(base: Commit): string[] {
  const now = appFoldersAmong(filesBelow(".")).filter((folder) => usesRocketMq(disk, folder));
  const inBase = appFoldersAmong(base.files()).filter((folder) => isInside(folder, ".") && usesRocketMq(base, folder));
  return unique([...now, ...inBase]);
}

/** How many files of a folder in the base are the same in a folder on the disk. */
function countSameFiles(former: string, folder: string, base: Commit): number {
  const isSame = (file: string): boolean => {
    const now = path.join(folder, path.relative(former, file));
    const areFiles = base.kindOf(file) === "file" && disk.kindOf(now) === "file";
    return areFiles && Buffer.compare(base.bytes(file), disk.bytes(now)) === 0;
  };
  return base.files().filter((file) => isInside(file, former) && isSame(file)).length;
}

/** For each new app, the most similar app that is gone. Git's own renames mix up the files that all apps have. */
function formerFoldersOf(added: readonly App[], base: Commit): Map<App, string> {
  const gone = appFoldersAmong(base.files()).filter((folder) => !holdsApp(disk, { folder }));
  const moves = added.flatMap((app) =>
    gone
      .filter((former) => usesRocketMq(base, former) === usesRocketMq(disk, app.folder))
      .map((former) => ({ app, former, sameFiles: countSameFiles(former, app.folder, base) })),
  );
  const formerFolders = new Map<App, string>();
  for (const { app, former } of moves.sort((a, b) => b.sameFiles - a.sameFiles)) {
    if (!formerFolders.has(app) && ![...formerFolders.values()].includes(former)) formerFolders.set(app, former);
  }
  return formerFolders;
}

/** Without this, an app that was moved would pass as a first deploy, whatever it deletes. */
function withFoldersInBase(apps: readonly App[], base: Commit): App[] {
  const added = apps.filter((app) => !holdsApp(base, app));
  const formerFolders = formerFoldersOf(added, base);
  const movedAway = new Set(formerFolders.values());
  return apps
    .filter(({ folder }) => !movedAway.has(folder))
    .map((app) => ({ ...app, folderInBase: added.includes(app) ? formerFolders.get(app) : app.folder }));
}

/** A folder that an app has written, or one that is empty or does not exist yet. */
function couldBeOutput(target: string, base: Commit): boolean {
  const holdsSomethingElse = (files: Files): boolean => {
    if (files.kindOf(target) !== "folder") return files.kindOf(target) === "file";
    const names = files.list(target).filter((name) => !name.startsWith("."));
    return names.length > 0 && !names.includes(APP_MANIFEST);
  };
  return !holdsSomethingElse(disk) && !holdsSomethingElse(base) && !/\.(ya?ml|json|tf|tofu)$/.test(target);
}

/** Splits the paths into apps, which must be run, and other inputs. With no path, it looks for apps. */
export function findApps(
  paths: readonly string[],
  base: Commit,
  command: string | undefined,
): { apps: App[]; others: string[] } {
  const isApp = (folder: string): boolean => [disk, base].some((files) => holdsApp(files, { folder, command }));
  const apps: App[] = [];
  const others: string[] = [];
  if (paths.length === 0) {
    const here = isApp(".") ? ["."] : [];
    // A command that is given for the app here would be wrong for the others.
    const below = here.length > 0 && command !== undefined ? [] : appFoldersBelow(base);
    for (const folder of unique([...here, ...below])) apps.push({ folder, command });
  }
  for (const target of unique(paths.map(normalizedPath))) {
    if (isApp(target)) apps.push({ folder: target, command });
    else if (isApp(".") && couldBeOutput(target, base)) apps.push({ folder: ".", command, output: target });
    else others.push(target);
  }
  return { apps: withFoldersInBase(apps, base), others };
}
