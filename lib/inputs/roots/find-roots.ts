import path from "node:path";
import { readText, type Files } from "../../io/files";
import { MANIFEST_NAMES } from "../../model/config";
import { DependencyGraph } from "../../support/dependency-graph";
import { groupBy } from "../../support/collections";
import { isTerraformFile, parseFolder } from "../../terraform/config/module-files";
import { moduleTreeOf } from "../../terraform/config/module-loader";
import type { ModuleTree } from "../../terraform/config/module-tree";
import { readModule, unlabelledBodies } from "../../terraform/config/read-module";
import { SYNTH_FOLDER } from "../synth-files";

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

/** A guess from the text alone, so that a folder with nothing of ours is never parsed, and its faults cost nothing. */
function foldersThatMayMatter(files: Files, sources: ReadonlyMap<string, readonly string[]>): string[] {
  const mentioning = new Set<string>();
  const callees = new Map<string, string[]>();
  for (const [folder, names] of sources) {
    const text = names.map((file) => readText(files, file)).join("\n");
    if (MENTION.test(text) || files.kindOf(path.join(folder, ".terraform", "modules"))) mentioning.add(folder);
    const called = [...text.matchAll(LOCAL_SOURCE)].map(([, source = ""]) => source.replaceAll("\\", "/"));
    callees.set(
      folder,
      called.map((source) => path.relative(".", path.join(folder, source)) || "."),
    );
  }
  const graph = new DependencyGraph((folder) => callees.get(folder) ?? []);
  // A module outside the search was not read, so it may hold anything.
  const mayMatter = (folder: string): boolean => mentioning.has(folder) || !sources.has(folder);
  return [...sources.keys()].filter((folder) => graph.reaches([folder], mayMatter));
}

/** A module that is not installed counts by its source, so that the report can say that it was not read. */
function hasRocketMq(tree: ModuleTree): boolean {
  const resources = [...tree.module.resources.values()];
  return (
    resources.some(({ type, isManaged }) => isManaged && type.startsWith("alicloud_rocketmq_")) ||
    [...tree.module.calls.values()].some(({ name, source }) => MENTION.test(source) && !tree.child(name))
  );
}

function readFolder(files: Files, folder: string): { trees: ModuleTree[]; looksLikeModule: boolean } {
  const parsed = parseFolder(files, folder);
  const hasBackend = unlabelledBodies(parsed, "terraform").some(
    (body) => body.blocks("backend", 1).length + body.blocks("cloud", 0).length > 0,
  );
  const hasProvider = parsed.some(({ body }) => body.blocks("provider", 1).length > 0);
  return {
    trees: moduleTreeOf(readModule(folder, parsed), { files, folder }).all(),
    looksLikeModule: folder.split(path.sep).includes("modules") && !hasBackend && !hasProvider,
  };
}

/** The stacks with RocketMQ in them among some files, whose paths are relative to the working directory. */
export function findRoots(files: Files, paths: readonly string[]): FoundRoots {
  const isManifest = (file: string): boolean => MANIFEST_NAMES.includes(path.basename(file));
  const candidates = paths.filter((file) => isManifest(file) || isTerraformFile(path.basename(file)));
  const present = candidates.filter((file) => files.kindOf(file) === "file");
  const manifests = present.filter((file) => isManifest(file) && MANIFEST_KEY.test(readText(files, file)));
  const outputs = new Set(manifests.map((file) => path.join(path.dirname(file), SYNTH_FOLDER)));
  const sources = groupBy(
    present.filter((file) => !isManifest(file)),
    (file) => path.dirname(file),
  );

  const modules = new Set<string>();
  const folders = foldersThatMayMatter(files, sources).filter((folder) => {
    const { trees, looksLikeModule } = readFolder(files, folder);
    for (const { module } of trees.slice(1)) modules.add(path.relative(".", module.folder) || ".");
    return !looksLikeModule && !outputs.has(folder) && trees.some(hasRocketMq);
  });
  return { roots: [...manifests, ...folders.filter((folder) => !modules.has(folder))].sort(), modules };
}
