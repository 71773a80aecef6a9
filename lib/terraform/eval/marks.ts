import { unique } from "../../support/collections";
import type { Located } from "../syntax/tree";
import type { LazyObject, Marks, Value } from "./value";

/** The value with these marks added to its own. */
export function marked<T extends Value>(value: T, marks: Marks | undefined): T {
  if (!marks) return value;
  const own = value.marks;
  if (!own) return withMarks(value, marks);
  return withMarks(value, {
    isSensitive: own.isSensitive === true || marks.isSensitive,
    defaults: joinDefaults(own.defaults, marks.defaults),
    origin: marks.origin ?? own.origin,
    written: marks.written ?? own.written,
  });
}

/** The value with exactly these marks. The commonest kinds are written out, since a spread is several times slower. */
export function withMarks<T extends Value>(value: T, marks: Marks | undefined): T {
  if (value.kind === "string" || value.kind === "bool") return { kind: value.kind, value: value.value, marks } as T;
  if (value.kind === "number")
    return { kind: "number", value: value.value, exact: value.exact, precision: value.precision, marks } as T;
  if (value.kind === "object" || value.kind === "map") {
    const { kind, type, entries, size, depth, isKnown, innerMarks } = value;
    return { kind, type, entries, size, depth, isKnown, innerMarks, marks } as T;
  }
  if (value.kind !== "lazy") return { ...value, marks };
  const lazy: LazyObject = {
    kind: "lazy",
    attribute: (name) => value.attribute(name),
    whole: () => value.whole(),
    marks,
  };
  return lazy as T;
}

/** Says where the value was written, unless that is already known. */
export function writtenAt<T extends Value>(value: T, written: Located | undefined): T {
  return !written || value.marks?.written ? value : marked(value, { written });
}

/** Those marks of both that pass to a computed result. Undefined when there are none. */
export function joinMarks(a: Marks | undefined, b?: Marks): Marks | undefined {
  const isSensitive = a?.isSensitive === true || b?.isSensitive === true;
  const defaults = joinDefaults(a?.defaults, b?.defaults);
  return isSensitive || defaults ? { isSensitive, defaults } : undefined;
}

function joinDefaults(a: Marks["defaults"], b: Marks["defaults"]): Marks["defaults"] {
  if (!a || !b) return a ?? b;
  return a === b || b.every((name) => a.includes(name)) ? a : unique([...a, ...b]);
}

/** Whether it, or anything in it, is sensitive, and the defaults that any of it was computed from. */
export function deepMarksOf(value: Value): Marks | undefined {
  return joinMarks(value.marks, "innerMarks" in value ? value.innerMarks : undefined);
}

/** The marks of a result that is computed from the whole of these values. */
export function marksFrom(inputs: Iterable<Value>): Marks | undefined {
  let marks: Marks | undefined;
  for (const input of inputs) marks = joinMarks(marks, deepMarksOf(input));
  return marks;
}

/** A value that is taken out of a collection has the collection's marks too. */
export function takenFrom<T extends Value>(collection: Value, item: T): T {
  return writtenAt(marked(item, joinMarks(collection.marks)), collection.marks?.written);
}
