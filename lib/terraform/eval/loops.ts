import { append } from "../../support/collections";
import type { For, Loop } from "../syntax/tree";
import { elementsOf, type Element } from "./elements";
import { fail } from "./errors";
import type { Evaluation } from "./evaluation";
import { STEPS_PER_ELEMENT } from "./limits";
import { joinMarks, marked, marksFrom } from "./marks";
import { required } from "./operators";
import { withName, type Scope } from "./scope";
import { BOOL, STRING } from "./types";
import { derived } from "./unknown";
import type { Marks, Value } from "./value";
import { boolValue, nullValue, objectValue, tupleValue, type Entry } from "./values";

/** What a `for` makes of one element. The key is null when it makes a tuple. */
interface Row {
  readonly condition: Value;
  readonly key: Value;
  readonly value: Value;
}

export function scopeOfElement({ keyName, valueName }: Loop, outer: Scope, [key, value]: Element): Scope {
  return withName(keyName === undefined ? outer : withName(outer, keyName, key), valueName, value);
}

/** Stands for every element of an unknown collection, so that the body of a loop gives its result an identity. */
export function anyElementOf(collection: Value, { keyName = "key", valueName }: Loop, { depth = 0 }: Scope): Element {
  const named = (role: string, name: string): Value =>
    derived({ operation: `${role} ${depth}`, inputs: [collection], show: () => name });
  return [named("key", keyName), named("value", valueName)];
}

export function evaluateFor(node: For, scope: Scope, evaluation: Evaluation): Value {
  const collection = evaluation.value(node.collection, scope);
  const elements = elementsOf(collection);
  evaluation.spend((elements?.length ?? 1) * STEPS_PER_ELEMENT);
  const rows: Row[] = [];
  let marks = joinMarks(collection.marks);
  for (const element of elements ?? [anyElementOf(collection, node, scope)]) {
    const inner = scopeOfElement(node, scope, element);
    const evaluate = (isCertain: boolean, expression: For["value"]): Value =>
      isCertain ? evaluation.value(expression, inner) : evaluation.valueOrUnknown(expression, inner);
    const condition = node.condition
      ? required(evaluate(elements !== undefined, node.condition), BOOL)
      : boolValue(true);
    marks = joinMarks(marks, condition.marks);
    if (condition.kind === "bool" && !condition.value) continue;
    const isCertain = elements !== undefined && condition.kind === "bool";
    const key = node.key ? required(evaluate(isCertain, node.key), STRING) : nullValue();
    rows.push({ condition, key, value: evaluate(isCertain, node.value) });
  }
  if (!elements || rows.some(({ condition, key }) => condition.kind === "unknown" || key.kind === "unknown")) {
    return unknownResult(node, collection, rows);
  }
  return node.key ? objectOf(rows, node.isGrouped, marks) : marked(tupleValue(rows.map(({ value }) => value)), marks);
}

function objectOf(rows: readonly Row[], isGrouped: boolean, marks: Marks | undefined): Value {
  const groups = new Map<string, Value[]>();
  for (const { key, value } of rows) if (key.kind === "string") append(groups, key.value, value);
  if (!isGrouped && groups.size < rows.length) fail("two items give the same key");
  const entries = [...groups].map(([key, values]): Entry => [
    key,
    isGrouped ? tupleValue(values) : (values[0] ?? nullValue()),
  ]);
  return marked(objectValue(entries), joinMarks(marks, marksFrom(rows.map(({ key }) => key))));
}

function unknownResult(node: For, collection: Value, rows: readonly Row[]): Value {
  const parts = tupleValue(rows.flatMap(({ condition, key, value }) => [condition, key, value]));
  const [open, close] = node.key ? "{}" : "[]";
  return derived({
    operation: `for ${open}${node.isGrouped ? "..." : ""}`,
    inputs: [collection, parts],
    show: ([source]) => `${open}for ${node.valueName} in ${source} : (…)${close}`,
  });
}
