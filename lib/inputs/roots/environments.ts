// One folder of Terraform files can serve several environments, each with its own variable files and its own state.
import path from "node:path";
import { disk } from "../../io/files";
import { isInside, normalizedPath, relativePosixPath } from "../../io/paths";
import type { ConfigRoot } from "../../model/config";
import { only } from "../../support/collections";
import type { Commit } from "../baseline/commit";
import { nameOfPath } from "../stack-names";
import { VARIABLE_FILE } from "../variables";

/** An entry of the configuration's `roots`, with its paths relative to the working directory. */
export interface Environment {
  readonly folder: string;
  readonly varFiles: readonly string[];
  readonly name: string;
}

function areSamePath(a: string, b: string): boolean {
  return path.relative(a, b) === "";
}

/** `infra:dev` for the folder `infra` with `dev.tfvars`, so that an approval for dev does not hold for prod. */
function nameOfEnvironment(folder: string, varFiles: readonly string[]): string {
  const names = varFiles.map((file) => {
    const name = isInside(file, folder) ? relativePosixPath(folder, file) : nameOfPath(file, "file");
    return name.replace(VARIABLE_FILE, "");
  });
  return nameOfPath(folder, "folder") + (names.length > 0 ? `:${names.join("+")}` : "");
}

export function environmentsOf(roots: readonly ConfigRoot[] | undefined, configFile: string): Environment[] {
  return (roots ?? []).map((root) => {
    const folder = normalizedPath(path.resolve(path.dirname(configFile), root.path));
    const varFiles = (root.varFiles ?? []).map((file) => normalizedPath(path.resolve(folder, file)));
    return { folder, varFiles, name: root.name ?? nameOfEnvironment(folder, varFiles) };
  });
}

/** The environment that these variable files make of a folder, under its listed name if it has one. */
export function environmentWith(
  folder: string,
  varFiles: readonly string[],
  listed: readonly Environment[],
): Environment {
  const isSame = (each: Environment): boolean =>
    areSamePath(each.folder, folder) &&
    each.varFiles.length === varFiles.length &&
    each.varFiles.every((file, index) => areSamePath(file, varFiles[index] ?? ""));
  return listed.find(isSame) ?? { folder, varFiles, name: nameOfEnvironment(folder, varFiles) };
}

export function environmentsIn(folder: string, listed: readonly Environment[]): Environment[] {
  return listed.filter((each) => areSamePath(each.folder, folder));
}

/** An older copy of a folder has the same environments. Of several folders, it is the copy of the one with its name. */
export function environmentsOfCopy(
  copy: string,
  folders: readonly string[],
  listed: readonly Environment[],
): Environment[] {
  if (listed.length === 0 || disk.kindOf(copy) !== "folder") return [];
  const hasSameName = (folder: string): boolean =>
    path.basename(path.resolve(folder)) === path.basename(path.resolve(copy));
  const original = only(folders) ?? only(folders.filter(hasSameName));
  return original === undefined ? [] : environmentsIn(original, listed).map((each) => ({ ...each, folder: copy }));
}

/** The newly listed environment that took over a variable file which only this former one had. */
function successorOf(
  former: Environment,
  allFormer: readonly Environment[],
  added: readonly Environment[],
): Environment | undefined {
  const others = allFormer.filter((each) => each !== former);
  const ownFiles = former.varFiles.filter((file) => !others.some(({ varFiles }) => varFiles.includes(file)));
  return only(
    environmentsIn(former.folder, added).filter(({ varFiles }) => varFiles.some((file) => ownFiles.includes(file))),
  );
}

/**
 * The environments that were deployed from a commit. One that is no longer listed is gone only if one of its files is.
 * One that is newly listed was there before if its last variable file was, since the earlier ones are often shared.
 */
export function environmentsAt(
  commit: Commit,
  then: readonly Environment[],
  now: readonly Environment[],
): Environment[] {
  const isNamedIn = (list: readonly Environment[], { name }: Environment): boolean =>
    list.some((each) => each.name === name);
  const isGone = ({ folder, varFiles }: Environment): boolean =>
    [folder, ...varFiles].some((each) => !disk.kindOf(each));
  const wasThere = ({ varFiles }: Environment): boolean =>
    varFiles.slice(-1).every((file) => commit.kindOf(file) || commit.ignores(file));
  const added = now.filter((each) => !isNamedIn(then, each));
  const deployed = then.flatMap((former) => {
    if (isNamedIn(now, former)) return former;
    // A name is made from the variable files, so it changes when one is added or taken out.
    const successor = successorOf(former, then, added);
    if (successor) return { ...former, name: successor.name };
    return isGone(former) ? former : [];
  });
  return [...deployed, ...added.filter((each) => !isNamedIn(deployed, each) && wasThere(each))];
}
