import path from "node:path";
import { disk, readText, type Files } from "../../io/files";
import { dataFolderOf, isInside, normalizedPath } from "../../io/paths";
import { MANIFEST_NAMES } from "../../model/config";
import { isRocketMqType } from "../../model/resource-types";
import { DependencyGraph } from "../../support/dependency-graph";
import { groupBy } from "../../support/collections";
import { isTerraformFile, parseFolder } from "../../terraform/config/module-files";
import { moduleTreeOf } from "../../terraform/config/module-loader";
import type { ModuleTree } from "../../terraform/config/module-tree";
import { readModule, unlabelledBodies } from "../../terraform/config/read-module";
import { SYNTH_FOLDER } from "../synth-files";

const APP_STACK_FILE = "cdk.tf.json";
const MENTION = /rocketmq/i;
const LOCAL_SOURCE = /\bsource"?\s*[=:]\s*"(\.\.?(?:[/\\][^"]*)?)"/g;
/** The name `rocketmq.yaml` is also common for Compose and Kubernetes files. */
const MANIFEST_KEY = /^\{?\s?["']?(existingI|i)nstances["']?\s*:/m;

export interface FoundRoots {
  /** Folders of Terraform files, and manifests. */
  readonly roots: readonly string[];
  /** The folders that some root calls as a module. */
  readonly modules: ReadonlySet<string>;
}

/** A guess from the text alone, so that a folder without RocketMQ is never parsed, and its errors do not matter. */
function foldersThatMayMatter(files: Files, sources: ReadonlyMap<string, readonly string[]>): string[] {
  const mentionRocketMq = new Set<string>();
  const callees = new Map<string, string[]>();
  for (const [folder, names] of sources) {
    const text = names.map((file) => readText(files, file)).join("\n");
    const hasDownloadedModules = disk.kindOf(path.join(dataFolderOf(folder), "modules")) !== undefined;
    if (MENTION.test(text) || hasDownloadedModules) mentionRocketMq.add(folder);
    const called = [...text.matchAll(LOCAL_SOURCE)].map(([, source = ""]) => source.replaceAll("\\", "/"));
    callees.set(
      folder,
      called.map((source) => normalizedPath(path.join(folder, source))),
    );
  }
  const graph = new DependencyGraph((folder) => callees.get(folder) ?? []);
  // A module outside the search was not read, so it may hold anything.
  const mayMatter = (folder: string): boolean => mentionRocketMq.has(folder) || !sources.has(folder);
  return [...sources.keys()].filter((folder) => graph.reaches([folder], mayMatter));
}

/** A module that is not installed counts by its source, so that the report can say that it was not read. */
function hasRocketMq(tree: ModuleTree): boolean {
  const resources = [...tree.module.resources.values()];
  return (
    resources.some(({ type, isManaged }) => isManaged && isRocketMqType(type)) ||
    [...tree.module.calls.values()].some(({ name, source }) => MENTION.test(source) && !tree.child(name))
  );
}

interface SourceFolder {
  /** The folder's own module first, and then all that it calls. */
  readonly trees: readonly ModuleTree[];
  readonly hasBackend: boolean;
  readonly hasProvider: boolean;
}

function readFolder(files: Files, folder: string): SourceFolder {
  const parsed = parseFolder(files, folder);
  return {
    trees: moduleTreeOf(readModule(folder, parsed), { files, folder }).all(),
    hasBackend: unlabelledBodies(parsed, "terraform").some(
      (body) => body.blocks("backend", 1).length + body.blocks("cloud", 0).length > 0,
    ),
    hasProvider: parsed.some(({ body }) => body.blocks("provider", 1).length > 0),
  };
}

/**
 * The stacks with RocketMQ in them among some files, whose paths are relative to the working directory. The manifests,
 * modules and output in `appFolders` are left to those apps.
 */
export function findRoots(files: Files, paths: readonly string[], appFolders: readonly string[]): FoundRoots {
  const isInApp = (file: string): boolean => appFolders.some((folder) => isInside(file, folder));
  const isFile = (file: string): boolean => files.kindOf(file) === "file";
  const manifests = paths
    .filter((file) => MANIFEST_NAMES.includes(path.basename(file)) && isFile(file))
    .filter((file) => MANIFEST_KEY.test(readText(files, file)));
  const outputs = new Set([
    ...manifests.map((file) => path.join(path.dirname(file), SYNTH_FOLDER)),
    ...paths
      .filter((file) => path.basename(file) === APP_STACK_FILE && isInApp(file))
      .map((file) => path.dirname(file)),
  ]);
  const sources = groupBy(
    paths.filter((file) => isTerraformFile(path.basename(file)) && isFile(file)),
    (file) => path.dirname(file),
  );

  const modules = new Set<string>();
  const withBackend: string[] = [];
  const candidates: string[] = [];
  for (const folder of foldersThatMayMatter(files, sources)) {
    const { trees, hasBackend, hasProvider } = readFolder(files, folder);
    for (const { module } of trees.slice(1)) modules.add(normalizedPath(module.folder));
    if (hasBackend) withBackend.push(folder);
    const isAmongModules = folder.split(path.sep).includes("modules") || isInApp(folder);
    const looksLikeModule = isAmongModules && !hasBackend && !hasProvider;
    if (!looksLikeModule && !outputs.has(folder) && trees.some(hasRocketMq)) candidates.push(folder);
  }
  // A folder with a backend has a state of its own, even if an example or a test also calls it.
  for (const folder of withBackend) modules.delete(folder);
  const roots = [...manifests.filter((file) => !isInApp(file)), ...candidates.filter((folder) => !modules.has(folder))];
  return { roots: roots.sort(), modules };
}
