import { convert } from "../convert";
import { fail } from "../errors";
import { identityOf } from "../identity";
import { checkLimit } from "../limits";
import { setValue } from "../sets";
import { ANY, itemTypeOf } from "../types";
import { unify } from "../unify";
import type { Type, Value } from "../value";
import { listValue, tupleValue } from "../values";
import {
  anything,
  fixed,
  itemsOf,
  listOf,
  MOVES_ITEMS,
  sequence,
  variadic,
  whollyKnown,
  wrongCount,
  type CallContext,
  type Functions,
} from "./define";

export function setFunctions(): Functions {
  return {
    setintersection: variadic((inputs) => combine(inputs, (a, b) => a.filter(isIn(b)))),
    setproduct: variadic(product, MOVES_ITEMS),
    setsubtract: fixed([anything, anything], (a, b) => combine([a, b], without)),
    setunion: variadic((inputs) => combine(inputs, (a, b) => [...a, ...b])),
  };
}

function isIn(items: readonly Value[]): (item: Value) => boolean {
  const identities = new Set(items.map(identityOf));
  return (item) => identities.has(identityOf(item));
}

function without(items: readonly Value[], unwanted: readonly Value[]): Value[] {
  const isUnwanted = isIn(unwanted);
  return items.filter((item) => !isUnwanted(item));
}

function combine(inputs: readonly Value[], operation: (a: Value[], b: Value[]) => Value[]): Value {
  if (inputs.length === 0) wrongCount();
  const lists = inputs.map(whollyKnown).map(listOf());
  const types = lists.map(({ type }) => itemTypeOf(type)).filter(({ kind }) => kind !== "any");
  const type = unify(types) ?? fail("the sets must have the same item type");
  return setValue(type, lists.map((list) => itemsOf(list).map((item) => convert(item, type))).reduce(operation));
}

function product(inputs: readonly Value[], { evaluation }: CallContext): Value {
  if (inputs.length < 2) wrongCount();
  const lists = inputs.map(sequence).map(listOf(ANY));
  const size = lists.reduce((total, { items }) => total * items.length, 1) * (lists.length + 1);
  checkLimit(size, "values in a collection");
  evaluation.spend(size);
  let rows: Value[][] = size === 0 ? [] : [[]];
  for (const items of lists.map(itemsOf)) rows = rows.flatMap((row) => items.map((item) => [...row, item]));
  const type: Type = { kind: "tuple", items: lists.map((list) => itemTypeOf(list.type)) };
  const tuples = rows.map(tupleValue);
  return inputs.some(({ kind }) => kind === "set") ? setValue(type, tuples) : listValue(type, tuples);
}
