import { disk } from "../io/files";
import { METADATA_ADDRESS } from "../model/metadata";
import type { Locator } from "../model/position";
import { listOf, own, type Values } from "../model/values";
import { lazy } from "../support/collections";
import { InputError } from "../support/input-error";
import { readConfiguration } from "../terraform/config/configuration";
import { blockLocator, firstOf } from "../terraform/config/locator";
import { parseFolder } from "../terraform/config/module-files";
import type { ModuleTree } from "../terraform/config/module-tree";
import { assertUsablePlan } from "../terraform/plan/plan";
import type { PlanInput } from "./input";
import { naming } from "./naming";
import { storedSourceMap } from "./source-map";

/** The source only adds to a plan, so a fault in it must not stop the plan's check. */
function sourceIn(folder: string): ModuleTree | undefined {
  try {
    const files = disk.kindOf(folder) === "folder" ? parseFolder(disk, folder) : [];
    return files.length > 0 ? readConfiguration({ files, source: { files: disk, folder } }).root.all()[0] : undefined;
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** `folders` may hold the source that the plan was made from. The first that has Terraform files counts. */
export function planInput(file: string, plan: Values, folders: readonly string[]): PlanInput {
  assertUsablePlan(file, plan);
  const metadata = listOf(plan.resource_changes).find((entry) => own(entry, "address") === METADATA_ADDRESS);
  const change = own(metadata, "change");
  const stated = own(own(own(change, "after") ?? own(change, "before"), "input"), "stack");
  const source = lazy(() =>
    folders.reduce<ModuleTree | undefined>((found, each) => found ?? sourceIn(each), undefined),
  );
  const inSource: Locator = (address, at) => {
    const root = source();
    return root && blockLocator(root)(address, at);
  };
  const locate = firstOf([...folders.map((folder) => storedSourceMap(disk, folder)), inSource]);
  return { kind: "plan", ...naming(file, stated), file, plan, source, locate };
}
