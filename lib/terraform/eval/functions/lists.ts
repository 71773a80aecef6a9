import { cached } from "../../../support/collections";
import { convert } from "../convert";
import { cannotTell, fail } from "../errors";
import { identityOf } from "../identity";
import { checkLimit } from "../limits";
import { marksFrom, takenFrom, withMarks } from "../marks";
import { isEqual } from "../operators";
import { distinct } from "../sets";
import { compareText } from "../text";
import { BOOL, isMapping, isPrimitiveType, isSequence, itemTypeOf, STRING, typeOf } from "../types";
import { unify } from "../unify";
import type { Sequence, Value } from "../value";
import { boolValue, countValue, listValue, nullValue, resolved, tupleValue } from "../values";
import { charactersOf } from "./characters";
import {
  anything,
  bool,
  fixed,
  GIVES_BOOL,
  GIVES_NUMBER,
  integer,
  itemsOf,
  listOf,
  listOrTuple,
  MOVES_ITEMS,
  sequence,
  text,
  variadic,
  whollyKnown,
  wrongCount,
  type CallContext,
  type Functions,
} from "./define";

export function listFunctions(): Functions {
  return {
    alltrue: fixed([listOf(BOOL)], (list) => !hasItem(list, false), GIVES_BOOL),
    anytrue: fixed([listOf(BOOL)], (list) => hasItem(list, true), GIVES_BOOL),
    chunklist: fixed([listOf(), integer], chunks, MOVES_ITEMS),
    coalesce: variadic(coalesce, { reads: "one item" }),
    coalescelist: variadic(coalesceLists, { reads: "one item" }),
    compact: fixed([listOf(STRING)], compact),
    concat: variadic(concat, MOVES_ITEMS),
    contains: fixed([anything, anything], contains, { ...GIVES_BOOL, reads: "one item" }),
    distinct: fixed([(value) => listOf()(whollyKnown(value))], (list) => sameKindAs(list, distinct(itemsOf(list)))),
    element: fixed([listOrTuple, integer], element, { reads: "one item" }),
    flatten: fixed([sequence], flatten, MOVES_ITEMS),
    index: fixed([listOrTuple, anything], indexOf, GIVES_NUMBER),
    length: fixed([resolved], (value) => countValue(lengthOf(value)), { ...GIVES_NUMBER, reads: "one item" }),
    matchkeys: fixed([listOf(), listOf(), listOf()], matchKeys),
    one: fixed([sequence], onlyItem, { reads: "one item" }),
    reverse: fixed([sequence], (list) => sameKindAs(list, itemsOf(list).reverse()), MOVES_ITEMS),
    slice: fixed([listOrTuple, integer, integer], slice, MOVES_ITEMS),
    sort: fixed([listOf(STRING)], sort),
  };
}

/** A tuple for a tuple, and a list for a list or set. */
function sameKindAs(original: Sequence, items: readonly Value[]): Sequence {
  return original.kind === "tuple" ? tupleValue(items) : listValue(itemTypeOf(original.type), items);
}

/** Null counts as false. */
function hasItem({ items }: Sequence, wanted: boolean): boolean {
  const known = items.filter((item) => item.kind !== "unknown");
  if (known.some((item) => (item.kind !== "null" && bool(item)) === wanted)) return true;
  return known.length === items.length ? false : cannotTell();
}

function isEmpty(value: Value): boolean {
  if (value.kind === "unknown") return value.isNew ? false : cannotTell();
  return value.kind === "null" || (value.kind === "string" && value.value === "");
}

function compact(list: Sequence): Value {
  const items = itemsOf(list).filter((item) => !isEmpty(item));
  return sameKindAs(list, items);
}

function chunks(list: Sequence, size: number): Value {
  if (size < 0) fail("the size must not be negative");
  const items = itemsOf(list);
  const each = size || items.length;
  const length = items.length && Math.ceil(items.length / each);
  return listValue(
    list.type,
    Array.from({ length }, (_, index) => sameKindAs(list, items.slice(index * each, (index + 1) * each))),
  );
}

function coalesce(inputs: readonly Value[]): Value {
  const type = unify(inputs.map(typeOf)) ?? fail("all arguments must have the same type");
  return convert(inputs.find((input) => !isEmpty(input)) ?? fail("all arguments are null or empty"), type);
}

function coalesceLists(inputs: readonly Value[]): Value {
  for (const input of inputs) {
    const { kind } = typeOf(input);
    if (input.kind === "null" && kind === "any") cannotTell();
    if (kind !== "list" && kind !== "tuple" && input.kind !== "unknown") fail("all arguments must be lists");
  }
  return (
    inputs.find((input) => input.kind !== "null" && sequence(input).items.length > 0) ?? fail("all lists are empty")
  );
}

function concat(inputs: readonly Value[]): Value {
  if (inputs.length === 0) wrongCount();
  const lists = inputs.map(listOrTuple);
  const type = lists.every(({ kind }) => kind === "list") ? unify(lists.map(typeOf)) : undefined;
  if (!type) return tupleValue(lists.flatMap(itemsOf));
  const item = itemTypeOf(type);
  return listValue(
    item,
    lists.flatMap(itemsOf).map((each) => convert(each, item)),
  );
}

/** `contains` is often called in a loop over the same long list. */
const stringsInList = new WeakMap<readonly Value[], ReadonlySet<string>>();

function contains(list: Value, wanted: Value, { evaluation }: CallContext): Value {
  const { items, isKnown, size } = isSequence(list) ? list : sequence(list);
  if (wanted.kind === "null") fail("the value must not be null");
  const answer = (isFound: boolean): Value => withMarks(boolValue(isFound), marksFrom([list, wanted]));
  if (isKnown && wanted.kind === "string") {
    const strings = cached(
      stringsInList,
      items,
      () => new Set(items.flatMap((item) => (item.kind === "string" ? [item.value] : []))),
    );
    return answer(strings.has(wanted.value));
  }
  evaluation.spend(size);
  const results = items.map((item) => isEqual(item, wanted));
  return results.includes(true) || !results.includes(undefined) ? answer(results.includes(true)) : cannotTell();
}

function element(list: Sequence, index: number): Value {
  const item = list.items.at(index % list.items.length);
  return item && list.items.length > 0 ? takenFrom(list, item) : fail("the list is empty");
}

function flatten(outer: Sequence): Value {
  const items: Value[] = [];
  const collect = (list: Sequence): void => {
    for (const item of itemsOf(list)) {
      const mayBeList =
        item.kind === "unknown" && !isPrimitiveType(item.type) && !["map", "object"].includes(item.type.kind);
      if (mayBeList) cannotTell();
      if (isSequence(item)) collect(sequence(item));
      else checkLimit(items.push(item), "values in a collection");
    }
  };
  collect(outer);
  return tupleValue(items);
}

function indexOf({ items }: Sequence, wanted: Value): Value {
  if (wanted.kind === "null") fail("the value must not be null");
  const index = items.findIndex((item) => isEqual(item, wanted) ?? cannotTell());
  return index >= 0 ? countValue(index) : fail("the value is not in the list");
}

function lengthOf(value: Value): number {
  if (value.kind === "string") return charactersOf(value.value).length;
  return isMapping(value) ? value.entries.size : sequence(value).items.length;
}

function matchKeys(values: Sequence, keys: Sequence, wanted: Sequence): Value {
  if (values.items.length !== keys.items.length) fail("there must be as many keys as values");
  const type = unify([keys.type, wanted.type]) ?? fail("the keys and the search set must have the same type");
  const identitiesIn = (list: Sequence): string[] => sequence(whollyKnown(convert(list, type))).items.map(identityOf);
  const found = new Set(identitiesIn(wanted));
  const keyIdentities = identitiesIn(keys);
  return sameKindAs(
    values,
    itemsOf(values).filter((_, index) => found.has(keyIdentities[index] ?? "")),
  );
}

function onlyItem(list: Sequence): Value {
  if (list.items.length > 1) fail("the list must have one item or none");
  return itemsOf(list)[0] ?? nullValue(itemTypeOf(list.type));
}

function slice(list: Sequence, start: number, end: number): Value {
  if (start < 0 || start > end || end > list.items.length) fail("the indexes are outside the list");
  return sameKindAs(list, itemsOf(list).slice(start, end));
}

function sort(list: Sequence): Value {
  const keyed = itemsOf(list).map((item) => ({ item, key: text(item) }));
  return sameKindAs(
    list,
    keyed.sort((a, b) => compareText(a.key, b.key)).map(({ item }) => item),
  );
}
