import { disk } from "../io/files";
import { METADATA_ADDRESS } from "../model/metadata";
import type { Locator } from "../model/position";
import { listOf, own, type Values } from "../model/values";
import { lazy } from "../support/collections";
import { InputError } from "../support/input-error";
import { readConfiguration } from "../terraform/config/configuration";
import { blockLocator, firstOf } from "../terraform/config/locator";
import { parseFile, terraformFilesIn } from "../terraform/config/module-files";
import type { ModuleTree } from "../terraform/config/module-tree";
import { MAKE_A_PLAN } from "../terraform/plan/changes";
import { assertUsablePlan } from "../terraform/plan/plan";
import type { PlanInput } from "./input";
import { stackNameOf } from "./stack-names";
import { storedSourceMap } from "./source-map";

/** A plan that ended with an error. What it holds can explain that error, but must never be judged. */
export class FailedPlanError extends InputError {
  constructor(
    readonly file: string,
    readonly readIncompletePlan: () => PlanInput,
  ) {
    super(file, `planning failed, so the plan is incomplete; fix the errors and run: ${MAKE_A_PLAN}`);
  }
}

/** The source only adds to a plan, so a fault in it must not stop the plan's check. */
function treeOf(folder: string, names: readonly string[]): ModuleTree | undefined {
  try {
    const files = names.map((file) => parseFile(disk, file));
    const { root } = readConfiguration({ files, source: { files: disk, folder } });
    // Reads the modules now, so that no fault in them shows later.
    return root.all()[0];
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

interface SourceBeside {
  readonly root: ModuleTree | undefined;
  readonly locate: Locator;
}

/** Where the files do not make up one valid module, each that can be read still has lines to point at. */
function sourceIn(folders: readonly string[]): SourceBeside | undefined {
  for (const folder of folders) {
    const files = disk.kindOf(folder) === "folder" ? terraformFilesIn(disk, folder) : [];
    if (files.length === 0) continue;
    const root = treeOf(folder, files);
    const trees = root ? [root] : files.flatMap((file) => treeOf(folder, [file]) ?? []);
    return { root, locate: firstOf(trees.map(blockLocator)) };
  }
  return undefined;
}

/** `folders` may hold the source that the plan was made from. The first that has Terraform files counts. */
export function planInput(file: string, plan: Values, folders: readonly string[]): PlanInput {
  assertUsablePlan(file, plan);
  if (plan.errored === true)
    throw new FailedPlanError(file, () => planInput(file, { ...plan, errored: false }, folders));
  const metadata = listOf(plan.resource_changes).find((entry) => own(entry, "address") === METADATA_ADDRESS);
  const change = own(metadata, "change");
  const stated = own(own(own(change, "after") ?? own(change, "before"), "input"), "stack");
  const beside = lazy(() => sourceIn(folders));
  const source = (): ModuleTree | undefined => beside()?.root;
  const inSource: Locator = (address, at) => beside()?.locate(address, at);
  const locate = firstOf([...folders.map((folder) => storedSourceMap(disk, folder)), inSource]);
  return { kind: "plan", ...stackNameOf(file, stated), file, plan, source, locate };
}
