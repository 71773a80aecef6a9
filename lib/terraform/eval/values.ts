import { CHARACTERS_PER_VALUE, checkLimit } from "./limits";
import { marksFrom, takenFrom } from "./marks";
import { COUNTED_PRECISION, formatNumber, smallNumber } from "./numbers";
import { compareText } from "./text";
import { ANY, isMapping, isSequence, typeOf } from "./types";
import type {
  BoolValue,
  LazyObject,
  Mapping,
  NullValue,
  NumberValue,
  ObjectType,
  Primitive,
  Sequence,
  StringValue,
  Type,
  UnknownValue,
  Value,
} from "./value";

export type Entry = readonly [key: string, value: Value];

/** Text with no such character is normal already, and normalizing is slow. */
const BEYOND_LATIN = /[\u0300-\uffff]/;

export function stringValue(value: string): StringValue {
  checkLimit(value.length, "characters in a string");
  return { kind: "string", value: BEYOND_LATIN.test(value) ? value.normalize("NFC") : value };
}

export function boolValue(value: boolean): BoolValue {
  return { kind: "bool", value };
}

export function nullValue(type: Type = ANY): NullValue {
  return { kind: "null", type };
}

/** A count or an index, such as `count.index`. */
export function countValue(value: number): NumberValue {
  return smallNumber(value, COUNTED_PRECISION);
}

export function tupleValue(items: readonly Value[]): Sequence {
  return sequenceValue("tuple", { kind: "tuple", items: items.map(typeOf) }, items);
}

/** The items must be of the item type already. */
export function listValue(item: Type, items: readonly Value[]): Sequence {
  return sequenceValue("list", { kind: "list", item }, items);
}

export function sequenceValue(kind: Sequence["kind"], type: Type, items: readonly Value[]): Sequence {
  const { size, depth, isKnown, innerMarks } = summarize(items);
  return { kind, type, items, size, depth, isKnown, innerMarks };
}

/** Most objects are only read, so their type is worked out when something asks for it. */
class TypeOfEntries implements ObjectType {
  readonly kind = "object";
  private types: Map<string, Type> | undefined;

  constructor(private readonly entries: ReadonlyMap<string, Value>) {}

  get attributes(): ReadonlyMap<string, Type> {
    return (this.types ??= new Map([...this.entries].map(([name, value]) => [name, typeOf(value)])));
  }
}

export function objectValue(entries: Iterable<Entry>): Mapping {
  const values = new Map(entries);
  return mappingValue("object", new TypeOfEntries(values), values);
}

/** The values must be of the item type already. */
export function mapValue(item: Type, entries: Iterable<Entry>): Mapping {
  return mappingValue("map", { kind: "map", item }, new Map(entries));
}

function mappingValue(kind: Mapping["kind"], type: Type, entries: ReadonlyMap<string, Value>): Mapping {
  const { size, depth, isKnown, innerMarks } = summarize([...entries.values()]);
  return { kind, type, entries, size, depth, isKnown, innerMarks };
}

function summarize(items: readonly Value[]): Pick<Sequence, "size" | "depth" | "isKnown" | "innerMarks"> {
  let size = 1;
  let depth = 1;
  for (const item of items) {
    size += sizeOf(item);
    if ("depth" in item) depth = Math.max(depth, item.depth + 1);
  }
  checkLimit(size, "values in a collection");
  checkLimit(depth, "levels of nested values");
  return { size, depth, isKnown: items.every(isWhollyKnown), innerMarks: marksFrom(items) };
}

export function sizeOf(value: Value): number {
  if (value.kind === "string") return 1 + Math.floor(value.value.length / CHARACTERS_PER_VALUE);
  return "size" in value ? value.size : 1;
}

export function isWhollyKnown(value: Value): boolean {
  return "isKnown" in value ? value.isKnown : value.kind !== "unknown" && value.kind !== "lazy";
}

/** A set that holds an unknown may have fewer items, and in another order. */
export function hasKnownItems(sequence: Sequence): boolean {
  return sequence.kind !== "set" || sequence.isKnown;
}

export function textOf(value: Primitive): string {
  return value.kind === "number" ? formatNumber(value) : String(value.value);
}

export function sortedEntries({ entries }: Mapping): Entry[] {
  return [...entries].sort(([a], [b]) => compareText(a, b));
}

/** The value itself or, for a lazy object, its whole. */
export function resolved(value: Value): Exclude<Value, LazyObject> {
  return value.kind === "lazy" ? takenFrom<Mapping | UnknownValue>(value, value.whole()) : value;
}

/** The value with each lazy object in it replaced by its whole. */
export function deeplyResolved(value: Value): Value {
  const outer = resolved(value);
  if (isWhollyKnown(outer)) return outer;
  if (isSequence(outer)) {
    const items = outer.items.map(deeplyResolved);
    return {
      ...(outer.kind === "tuple" ? tupleValue(items) : sequenceValue(outer.kind, outer.type, items)),
      marks: outer.marks,
    };
  }
  if (!isMapping(outer)) return outer;
  const entries = new Map([...outer.entries].map(([key, item]) => [key, deeplyResolved(item)]));
  return {
    ...(outer.kind === "object" ? objectValue(entries) : mappingValue("map", outer.type, entries)),
    marks: outer.marks,
  };
}
