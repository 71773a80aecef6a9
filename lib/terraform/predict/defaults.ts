import { nameArgumentOf } from "../../service/provider";
import { unique } from "../../support/collections";
import { deepMarksOf } from "../eval/marks";
import type { Value } from "../eval/value";
import type { Planned } from "./checked-resources";
import { expansionsTo } from "./instances";
import type { ModuleInstance } from "./module-instance";

function decidingValues(root: ModuleInstance, address: string, planned?: Planned, at?: string): (Value | undefined)[] {
  if (!planned) return expansionsTo(root, address).map(({ value }) => value);
  return [planned.written.evaluated[at ?? nameArgumentOf(planned.resource.type) ?? ""]];
}

/**
 * The root variables on whose defaults an argument rests, or else the resource's name. For a resource that is no
 * longer declared, they are those behind the `count` and `for_each` that leave it out.
 */
export function defaultsBehind(root: ModuleInstance, address: string, planned?: Planned, at?: string): string[] {
  const values = decidingValues(root, address, planned, at);
  return unique(values.flatMap((value) => (value && deepMarksOf(value)?.defaults) ?? []));
}
