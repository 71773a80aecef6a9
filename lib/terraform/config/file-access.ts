import { realpathSync } from "node:fs";
import path from "node:path";
import { disk, type Files } from "../../io/files";
import { isInside, repositoryAround } from "../../io/paths";
import { lazy } from "../../support/collections";
import type { FileAccess } from "../eval/scope";
import type { SourceFolder } from "./module-loader";

/** Ends the search of `fileset` in a folder that links to itself. */
const DEEPEST_FOLDER = 16;

/**
 * What `file()` and its like may read: the repository that holds the root module, or only the root module's folder
 * when there is none. A pull request must not be able to print other files of the machine that checks it.
 */
export function fileAccessOf({ files, folder }: SourceFolder): FileAccess {
  const boundary = lazy(() => repositoryAround(folder) ?? path.resolve(folder));

  const sourceOf = (file: string): Files | undefined => {
    if (!isInside(file, boundary()) || file.split(path.sep).includes(".git")) return undefined;
    const source = files.ignores && !files.kindOf(file) && files.ignores(file) ? disk : files;
    const leadsOutside =
      !source.ignores && disk.kindOf(file) && !isInside(realpathSync(file), realpathSync(boundary()));
    return leadsOutside ? undefined : source;
  };
  const filesBelow = (current: string, depth: number): string[] => {
    const source = sourceOf(current);
    const kind = source?.kindOf(current);
    if (kind === "file") return [current];
    if (!source || !kind || depth > DEEPEST_FOLDER) return [];
    return source.list(current).flatMap((name) => filesBelow(path.join(current, name), depth + 1));
  };
  const onPath =
    <T>(use: (source: Files, file: string) => T): ((name: string) => T | undefined) =>
    (name) => {
      const file = path.resolve(folder, name);
      const source = name.startsWith("~") || name.includes("\0") ? undefined : sourceOf(file);
      return source && use(source, file);
    };
  return {
    kindOf: onPath((source, file) => source.kindOf(file) ?? "missing"),
    read: onPath((source, file) => (source.kindOf(file) === "file" ? source.bytes(file) : undefined)),
    list: onPath((_, start) =>
      filesBelow(start, 0).map((file) => path.relative(start, file).replaceAll(path.sep, "/")),
    ),
  };
}
