import { blockOf } from "../../model/address";
import { isRecord, own, recordOf, recordsOf, stringOf, type Values } from "../../model/values";
import { cached, indexBy } from "../../support/collections";
import type { Module, ModuleCall, ResourceBlock } from "../config/module";
import { ModuleTree } from "../config/module-tree";
import { containersOf } from "../predict/moves";
import type { Body } from "../syntax/tree";
import { PlanBody } from "./plan-body";
import { matchesPlan } from "./source-match";

/** Whether the block at an address inside a module has instances with names as keys. */
type KeyTest = (address: string) => boolean;

/** A plan omits a `for_each` such as `toset(["a"])`, so only the addresses of its instances show that it has one. */
function blocksWithKeys(plan: Values): Set<string> {
  const blocks = new Set<string>();
  for (const { address, change } of recordsOf(plan.resource_changes)) {
    if (typeof address !== "string" || !address.includes('["') || !own(change, "after")) continue;
    for (const container of containersOf(address)) if (container.endsWith('"]')) blocks.add(blockOf(container));
  }
  return blocks;
}

function bodyOf(entry: Values, hasKeys = false): Body {
  return new PlanBody(entry.expressions, hasKeys ? { for_each_expression: {}, ...entry } : entry);
}

function plannedBlock(entry: Values, hasKeys: KeyTest): ResourceBlock {
  const [address = "", type = ""] = [stringOf(entry.address), stringOf(entry.type)];
  return { address, type, isManaged: entry.mode !== "data", body: bodyOf(entry, hasKeys(address)) };
}

function byName<T>(entries: unknown, make: (entry: Values, name: string) => T): Map<string, T> {
  return new Map(Object.entries(recordOf(entries)).map(([name, entry]) => [name, make(recordOf(entry), name)]));
}

function plannedCall(entry: Values, name: string, hasKeys: KeyTest): ModuleCall {
  const source = stringOf(entry.source) ?? "";
  return { name, source, version: stringOf(entry.version_constraint), body: bodyOf(entry, hasKeys(`module.${name}`)) };
}

function plannedModule(json: unknown, hasKeys: KeyTest): Module {
  return {
    folder: "",
    resources: indexBy(
      recordsOf(own(json, "resources")).map((entry) => plannedBlock(entry, hasKeys)),
      ({ address }) => address,
    ),
    calls: byName(own(json, "module_calls"), (entry, name) => plannedCall(entry, name, hasKeys)),
    variables: new Map(),
    outputs: byName(own(json, "outputs"), (entry) => bodyOf(entry)),
    locals: undefined,
    moved: [],
    removed: [],
    imports: [],
  };
}

/**
 * A plan's `configuration` as a module tree. A module whose source is at hand, and matches the plan, is taken from the
 * source, since a plan omits locals, dynamic blocks and `lifecycle`.
 */
export function moduleTreeOfPlan(plan: Values, source?: ModuleTree): ModuleTree {
  const keyed = blocksWithKeys(plan);
  const jsonByPrefix = new Map([["", own(plan.configuration, "root_module")]]);
  const choose = (prefix: string): Module => {
    const planned = plannedModule(jsonByPrefix.get(prefix), (address) => keyed.has(prefix + address));
    const written = source?.moduleAt(prefix)?.module;
    return written && matchesPlan(written, planned) ? written : planned;
  };
  return new ModuleTree(choose(""), (caller, { name }) => {
    const prefix = `${caller.prefix}module.${name}.`;
    const find = (): unknown => own(own(own(jsonByPrefix.get(caller.prefix), "module_calls"), name), "module");
    return isRecord(cached(jsonByPrefix, prefix, find)) ? choose(prefix) : undefined;
  });
}
