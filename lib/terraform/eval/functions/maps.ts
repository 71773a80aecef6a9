import { append } from "../../../support/collections";
import { convert } from "../convert";
import { cannotTell, fail } from "../errors";
import { joinMarks, marked, takenFrom, writtenAt } from "../marks";
import { isSameType, itemTypeOf, STRING, typeOf } from "../types";
import { holdsNewValue } from "../unknown";
import type { Mapping, Sequence, Type, Value } from "../value";
import { listValue, mapValue, objectValue, sortedEntries, stringValue, tupleValue, type Entry } from "../values";
import {
  fixed,
  itemsOf,
  listOf,
  listOfTexts,
  listOrTuple,
  mapping,
  MOVES_ITEMS,
  text,
  texts,
  variadic,
  wrongCount,
  type Functions,
} from "./define";

const LIST_OF_STRINGS: Type = { kind: "list", item: STRING };

export function mapFunctions(): Functions {
  return {
    keys: fixed([mapping], keysOf, MOVES_ITEMS),
    lookup: variadic(lookUp, { reads: "one item", setsMarks: true }),
    merge: variadic(merge, { ...MOVES_ITEMS, setsMarks: true }),
    transpose: fixed([mapping], transpose),
    values: fixed([mapping], valuesOf, MOVES_ITEMS),
    zipmap: fixed([listOf(STRING), listOrTuple], zip, MOVES_ITEMS),
  };
}

function keysOf(map: Mapping): Value {
  const keys = sortedEntries(map).map(([key, item]) => writtenAt(stringValue(key), item.marks?.written));
  return map.kind === "map" ? listValue(STRING, keys) : tupleValue(keys);
}

function valuesOf(map: Mapping): Value {
  const items = sortedEntries(map).map(([, item]) => takenFrom(map, item));
  return map.kind === "map" ? listValue(itemTypeOf(map.type), items) : tupleValue(items);
}

function lookUp([collection, givenKey, givenFallback, extra]: readonly Value[]): Value {
  if (!collection || !givenKey || extra) wrongCount();
  const map = collection.kind === "lazy" ? collection : mapping(collection);
  const key = text(givenKey);
  const fallback = givenFallback && map.kind === "map" ? convert(givenFallback, itemTypeOf(map.type)) : givenFallback;
  const found = map.kind === "lazy" ? map.attribute(key) : map.entries.get(key);
  // If one value in the map is unknown in Terraform's plan, so is the result.
  if (holdsNewValue(map) && !(found && holdsNewValue(found))) cannotTell();
  const result = found ? takenFrom(map, found) : (fallback ?? fail("there is no such key, and no default"));
  return marked(result, joinMarks(map.marks, givenKey.marks));
}

function merge(inputs: readonly Value[]): Value {
  const types = inputs.map(typeOf);
  if (inputs.some((input) => input.kind === "null" && !["any", "map", "object"].includes(input.type.kind))) {
    fail("a map or object is required");
  }
  const maps = inputs.filter(({ kind }) => kind !== "null").map(mapping);
  const entries = maps.flatMap((map) => [...map.entries].map(([key, item]): Entry => [key, takenFrom(map, item)]));
  const [first] = types;
  const isMap = first?.kind === "map" && types.every((type) => isSameType(type, first));
  const merged = isMap ? mapValue(first.item, entries) : objectValue(entries);
  // The keys of a sensitive map are sensitive too. Each item already says which defaults it was computed from.
  return maps.some(({ marks }) => marks?.isSensitive) ? marked(merged, { isSensitive: true }) : merged;
}

function transpose(map: Mapping): Value {
  const keysByValue = new Map<string, string[]>();
  for (const [key, list] of sortedEntries(map)) for (const value of texts(list)) append(keysByValue, value, key);
  return mapValue(
    LIST_OF_STRINGS,
    [...keysByValue].map(([value, keys]): Entry => [value, listOfTexts(keys)]),
  );
}

function zip(keys: Sequence, values: Sequence): Value {
  if (keys.items.length !== values.items.length) fail("there must be as many keys as values");
  const names = keys.items.map(text);
  const entries = itemsOf(values).map((item, index): Entry => [names[index] ?? "", item]);
  return marked(
    values.kind === "list" ? mapValue(itemTypeOf(values.type), entries) : objectValue(entries),
    keys.innerMarks,
  );
}
