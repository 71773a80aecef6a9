import { own } from "../../model/values";
import { unique } from "../../support/collections";
import { deepMarksOf } from "../eval/marks";
import type { Planned } from "./checked-resources";
import { expansionsTo } from "./instances";
import type { ModuleInstance } from "./module-instance";

/**
 * The root variables on whose defaults an argument rests. For a resource as a whole, or one that is no longer
 * declared, they are those behind the `count` and `for_each` that decide whether it exists.
 */
export function defaultsBehind(root: ModuleInstance, address: string, planned?: Planned, at?: string): string[] {
  const values =
    planned && at !== undefined
      ? [own(planned.written.evaluated, at)]
      : expansionsTo(root, address).map(({ value }) => value);
  return unique(values.flatMap((value) => (value && deepMarksOf(value)?.defaults) ?? []));
}
