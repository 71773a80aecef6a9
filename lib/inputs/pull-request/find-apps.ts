import path from "node:path";
import { disk, readText, type Files } from "../../io/files";
import { isInside } from "../../io/paths";
import { unique } from "../../support/collections";
import { isTerraformFile } from "../../terraform/config/module-files";
import type { Commit } from "../baseline/commit";
import { filesBelow } from "../roots/search";
import { APP_FILE, type AppOverrides } from "../run-app";

export interface App extends AppOverrides {
  readonly folder: string;
}

/** With a command of its own, an app needs no cdktf.json. */
export function holdsApp(files: Files, { folder, command }: App): boolean {
  const signs = command === undefined ? [APP_FILE] : [APP_FILE, "package.json"];
  return files.kindOf(folder) === "folder" && signs.some((name) => files.kindOf(path.join(folder, name)));
}

/** An app that has nothing to do with RocketMQ is not run unless it is named. */
function appsAmong(files: Files, paths: readonly string[]): string[] {
  const mentionsRocketMq = (file: string): boolean =>
    files.kindOf(file) === "file" && /rocketmq/i.test(readText(files, file));
  const folders = paths.filter((file) => path.basename(file) === APP_FILE).map((file) => path.dirname(file));
  return folders.filter((folder) => mentionsRocketMq(path.join(folder, "package.json")));
}

/** A folder that an app is still to write, or has written: no file, and no Terraform source. */
function couldBeOutput(target: string, base: Commit): boolean {
  const isSource = (files: Files): boolean =>
    files.kindOf(target) === "file" || (files.kindOf(target) === "folder" && files.list(target).some(isTerraformFile));
  return !isSource(disk) && !isSource(base) && !/\.(ya?ml|json)$/.test(target);
}

/** Splits what a pull request is to check into apps, which must be run, and other paths. With no path, it looks for apps. */
export function findApps(
  paths: readonly string[],
  base: Commit,
  command: string | undefined,
): { apps: App[]; others: string[] } {
  const isApp = (folder: string): boolean => [disk, base].some((files) => holdsApp(files, { folder, command }));
  if (paths.length === 0) {
    const inBase = base.files().filter((file) => isInside(file, "."));
    const folders = isApp(".") ? ["."] : unique([...appsAmong(disk, filesBelow(".")), ...appsAmong(base, inBase)]);
    return { apps: folders.map((folder) => ({ folder, command })), others: [] };
  }
  const apps: App[] = [];
  const others: string[] = [];
  for (const target of paths) {
    if (isApp(target)) apps.push({ folder: target, command });
    else if (isApp(".") && couldBeOutput(target, base)) apps.push({ folder: ".", command, output: target });
    else others.push(target);
  }
  return { apps, others };
}
