import { withArticle } from "../../support/words";
import { cached } from "../../support/collections";
import { CannotTell, fail } from "./errors";
import { marked, withMarks } from "./marks";
import { parseNumber } from "./numbers";
import { setValue } from "./sets";
import {
  ANY,
  containsAny,
  describeType,
  innerTypesOf,
  isMapping,
  isPrimitive,
  isPrimitiveType,
  isSameType,
  isSequence,
  itemTypeOf,
  NUMBER,
  typeOf,
} from "./types";
import { canConvert, convertedType, unify } from "./unify";
import { derived } from "./unknown";
import type { ObjectType, Primitive, Sequence, Type, UnknownValue, Value } from "./value";
import {
  boolValue,
  hasKnownItems,
  isWhollyKnown,
  listValue,
  mapValue,
  nullValue,
  objectValue,
  resolved,
  stringValue,
  textOf,
  tupleValue,
  type Entry,
} from "./values";

/** Converts as Terraform does, and fills in the defaults of optional attributes. Throws an `EvaluationError`. */
export function convert(value: Value, type: Type): Value {
  if (type.kind === "any" || typeOf(value) === type) return value;
  if (value.kind === "unknown") return convertUnknown(value, type);
  const converted = convertKnown(value, type);
  return converted.marks ? marked(converted, value.marks) : withMarks(converted, value.marks);
}

function mismatch(type: Type): never {
  return fail(`${withArticle(type.kind)} is required`);
}

function convertKnown(value: Value, type: Type): Value {
  if (value.kind === "null")
    return canConvert(value.type, type) ? nullValue(convertedType(value.type, withoutOptional(type))) : mismatch(type);
  if (isEmptyCollection(value) && !canConvert(typeOf(value), type)) return mismatch(type);
  if (type.kind === "object") return toObject(value, type);
  if (type.kind === "map") return toMap(value, type.item);
  if (isPrimitive(value) && isPrimitiveType(type)) return toPrimitive(value, type);
  if (!isSequence(value)) return mismatch(type);
  if (type.kind === "tuple") return toTuple(value, type.items);
  if (type.kind !== "list" && type.kind !== "set") return mismatch(type);
  if (type.kind === "list" && !hasKnownItems(value)) return unknownAs(value, type);
  const [item, items] = convertItems(value.items, type.item, value.type);
  return type.kind === "list" ? listValue(item, items) : setValue(item, items);
}

/** With no items to convert, only the types can be wrong. */
function isEmptyCollection(value: Value): boolean {
  return "size" in value && value.size === 1 && "item" in value.type;
}

function convertUnknown(value: UnknownValue, type: Type): Value {
  if (isPrimitiveType(type)) return canConvert(value.type, type) ? { ...value, type } : mismatch(type);
  if (describeType(value.type) === describeType(type) && !hasOptional(type)) return value;
  return { ...unknownAs(value, type), marks: value.marks };
}

/** A set or a default may change the value, so the result has an identity of its own. */
function unknownAs(value: Value, type: Type): UnknownValue {
  const inputs = [value, ...defaultsOf(type)];
  return derived({ operation: describeType(type), inputs, show: ([text = ""]) => text, type: withoutOptional(type) });
}

function toPrimitive(value: Primitive, type: Type): Value {
  if (value.kind === type.kind) return value;
  if (type.kind === "string") return stringValue(textOf(value));
  if (value.kind !== "string") return mismatch(type);
  if (type.kind === "bool") {
    if (["true", "1"].includes(value.value)) return boolValue(true);
    return ["false", "0"].includes(value.value) ? boolValue(false) : mismatch(type);
  }
  try {
    return parseNumber(value.value);
  } catch (error) {
    if (error instanceof CannotTell) return unknownAs(value, NUMBER);
    throw error;
  }
}

function toTuple(value: Sequence, types: readonly Type[]): Value {
  if (value.kind !== "tuple" || value.items.length !== types.length)
    fail(`a tuple of ${types.length} items is required`);
  return tupleValue(value.items.map((item, index) => convert(item, types[index] ?? ANY)));
}

function toMap(given: Value, wanted: Type): Value {
  const value = resolved(given);
  if (value.kind === "unknown") return convertUnknown(value, { kind: "map", item: wanted });
  if (!isMapping(value)) return fail("a map is required");
  const [item, items] = convertItems([...value.entries.values()], wanted, value.type);
  return mapValue(
    item,
    [...value.entries.keys()].map((key, index): Entry => [key, items[index] ?? nullValue()]),
  );
}

/** Where the item type leaves something open, all the items must still end up with one type. */
function convertItems(given: readonly Value[], wanted: Type, from: Type): [Type, readonly Value[]] {
  const items = given.map((item) => convert(item, wanted));
  if (!containsAny(wanted)) return [withoutOptional(wanted), items];
  if (items.length === 0) return [convertedType(itemTypeOf(from), withoutOptional(wanted)), items];
  const type = unify(items.map(typeOf)) ?? differentTypes();
  const converted = items.map((item) => convert(item, type));
  if (!containsAny(type) || !converted.every(isWhollyKnown)) return [type, converted];
  // Terraform lets a bare null stand beside a collection in a map, but not in a list or set.
  const types = converted.map(typeOf).filter(({ kind }) => kind !== "any" || from.kind !== "object");
  const [first = ANY] = types;
  return types.every((each) => isSameType(each, first))
    ? [first, converted.map((item) => convert(item, first))]
    : differentTypes();
}

function differentTypes(): never {
  return fail("all items must have the same type");
}

function toObject(value: Value, type: ObjectType): Value {
  if (value.kind !== "lazy" && !isMapping(value)) return mismatch(type);
  const entries = [...type.attributes].map(([name, attributeType]): Entry => {
    const given = value.kind === "lazy" ? value.attribute(name) : value.entries.get(name);
    if (!given && !type.optional?.has(name)) fail(`the attribute "${name}" is required`);
    return [name, convert(withDefault(given, type.optional?.get(name)), attributeType)];
  });
  return objectValue(entries);
}

function withDefault(given: Value | undefined, fallback: Value | undefined): Value {
  if (!given || given.kind === "null") return fallback ?? given ?? nullValue();
  return given;
}

function hasOptional(type: Type): boolean {
  return withoutOptional(type) !== type;
}

function defaultsOf(type: Type): Value[] {
  const own = type.kind === "object" ? [...(type.optional?.values() ?? [])] : [];
  return [...own.map((value) => value ?? nullValue()), ...innerTypesOf(type).flatMap(defaultsOf)];
}

const plainTypes = new WeakMap<Type, Type>();

/** The type of the values that a type constraint gives. */
function withoutOptional(type: Type): Type {
  return cached(plainTypes, type, () => {
    const isOptional = type.kind === "object" && type.optional !== undefined;
    if (!isOptional && !innerTypesOf(type).some(hasOptional)) return type;
    if (type.kind === "tuple") return { kind: "tuple", items: type.items.map(withoutOptional) };
    if (type.kind !== "object") return "item" in type ? { kind: type.kind, item: withoutOptional(type.item) } : type;
    return {
      kind: "object",
      attributes: new Map([...type.attributes].map(([name, inner]) => [name, withoutOptional(inner)])),
    };
  });
}
