import { isRecord, own, recordOf, recordsOf, stringOf, type Values } from "../../model/values";
import { cached, indexBy } from "../../support/collections";
import type { Module, ModuleCall, ResourceBlock } from "../config/module";
import { ModuleTree } from "../config/module-tree";
import type { Body } from "../syntax/tree";
import { PlanBody } from "./plan-body";
import { matchesPlan } from "./source-match";

function bodyOf(entry: Values): Body {
  return new PlanBody(entry.expressions, entry);
}

function resourceOf(entry: Values): ResourceBlock {
  const [address = "", type = ""] = [stringOf(entry.address), stringOf(entry.type)];
  return { address, type, isManaged: entry.mode !== "data", body: bodyOf(entry) };
}

function byName<T>(entries: unknown, make: (entry: Values, name: string) => T): Map<string, T> {
  return new Map(Object.entries(recordOf(entries)).map(([name, entry]) => [name, make(recordOf(entry), name)]));
}

function callOf(entry: Values, name: string): ModuleCall {
  const source = stringOf(entry.source) ?? "";
  return { name, source, version: stringOf(entry.version_constraint), body: bodyOf(entry) };
}

function moduleOf(json: unknown): Module {
  return {
    folder: "",
    resources: indexBy(recordsOf(own(json, "resources")).map(resourceOf), ({ address }) => address),
    calls: byName(own(json, "module_calls"), callOf),
    variables: new Map(),
    outputs: byName(own(json, "outputs"), bodyOf),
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
export function moduleTreeOfPlan(configuration: unknown, source?: ModuleTree): ModuleTree {
  const jsonByPrefix = new Map([["", own(configuration, "root_module")]]);
  const choose = (prefix: string): Module => {
    const planned = moduleOf(jsonByPrefix.get(prefix));
    const written = source?.moduleAt(prefix)?.module;
    return written && matchesPlan(written, planned) ? written : planned;
  };
  return new ModuleTree(choose(""), (caller, { name }) => {
    const prefix = `${caller.prefix}module.${name}.`;
    const find = (): unknown => own(own(own(jsonByPrefix.get(caller.prefix), "module_calls"), name), "module");
    return isRecord(cached(jsonByPrefix, prefix, find)) ? choose(prefix) : undefined;
  });
}
