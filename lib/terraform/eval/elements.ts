import { fail } from "./errors";
import { takenFrom, writtenAt } from "./marks";
import { isMapping, isSequence } from "./types";
import type { Value } from "./value";
import { countValue, hasKnownItems, resolved, sortedEntries, stringValue } from "./values";

export type Element = readonly [key: Value, value: Value];

/**
 * The keys and values that `for` and `dynamic` go through, in Terraform's order. Undefined when they are unknown.
 * Throws an `EvaluationError` for a value that is not a collection.
 */
export function elementsOf(given: Value): Element[] | undefined {
  const collection = resolved(given);
  const element = (key: Value, item: Value): Element => [
    takenFrom(collection, writtenAt(key, item.marks?.written)),
    takenFrom(collection, item),
  ];
  if (collection.kind === "unknown") return undefined;
  if (isMapping(collection)) return sortedEntries(collection).map(([key, item]) => element(stringValue(key), item));
  if (!isSequence(collection)) return fail("a list, set or map is required");
  if (!hasKnownItems(collection)) return undefined;
  return collection.items.map((item, index) => element(collection.kind === "set" ? item : countValue(index), item));
}
