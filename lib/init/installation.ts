import path from "node:path";
import { disk } from "../io/files";
import { InputError } from "../support/input-error";
import { PACKAGE_NAME, readPackageJson, sourceIn } from "./package-json";

export function packageFolder(): string {
  return path.dirname(require.resolve("rocketmq-iac/package.json"));
}

/** A URL without its user name and token, or a file's path from `folder`. npm writes that path from `project`. */
function portable(source: string, project: string, folder: string): string {
  if (!source.startsWith("file:")) return source.replace(/^((?:git\+)?https?:\/\/)[^/]*@/, "$1");
  const file = path.resolve(project, source.slice("file:".length));
  return `file:${path.relative(folder, file).replaceAll(path.sep, "/") || "."}`;
}

/**
 * Where this package came from, as a dependency of the project in `folder`: a git URL, a tarball, a folder or a version.
 * The package.json around this package records it. `npx` writes such a file too, but a global install does not.
 */
function installedSource(folder: string): string {
  const home = packageFolder();
  if (path.basename(path.dirname(home)) !== "node_modules") return portable(`file:${home}`, home, folder);
  const project = path.resolve(home, "../..");
  const source = sourceIn(readPackageJson(path.join(project, "package.json")));
  if (source !== undefined) return portable(source, project, folder);
  throw new InputError(
    "init",
    `it cannot tell where ${PACKAGE_NAME} was installed from; pass that git URL or tarball as --from`,
  );
}

/** Where the project in `folder` is to take this package from. `given` is a git URL or the path of a tarball. */
export function sourceFor(folder: string, given: string | undefined): string {
  const declared = sourceIn(readPackageJson(path.join(folder, "package.json")));
  if (declared !== undefined) return declared;
  if (given === undefined) return installedSource(folder);
  return portable(disk.kindOf(given) ? `file:${given}` : given, ".", folder);
}
