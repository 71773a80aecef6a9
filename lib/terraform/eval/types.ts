import { cached } from "../../support/collections";
import type { Mapping, Primitive, Sequence, Type, Value } from "./value";

export const ANY: Type = { kind: "any" };
export const STRING: Type = { kind: "string" };
export const NUMBER: Type = { kind: "number" };
export const BOOL: Type = { kind: "bool" };

export function typeOf(value: Value): Type {
  switch (value.kind) {
    case "string":
      return STRING;
    case "number":
      return NUMBER;
    case "bool":
      return BOOL;
    case "lazy":
      return ANY;
    default:
      return value.type;
  }
}

export function isPrimitive(value: Value): value is Primitive {
  return value.kind === "string" || value.kind === "number" || value.kind === "bool";
}

export function isSequence(value: Value): value is Sequence {
  return value.kind === "list" || value.kind === "set" || value.kind === "tuple";
}

export function isMapping(value: Value): value is Mapping {
  return value.kind === "map" || value.kind === "object";
}

export function isPrimitiveType({ kind }: Type): boolean {
  return kind === "string" || kind === "number" || kind === "bool";
}

/** The types directly inside a type. */
export function innerTypesOf(type: Type): readonly Type[] {
  if (type.kind === "object") return [...type.attributes.values()];
  if (type.kind === "tuple") return type.items;
  return "item" in type ? [type.item] : [];
}

export function itemTypeOf(type: Type): Type {
  return "item" in type ? type.item : ANY;
}

export function containsAny(type: Type): boolean {
  return type.kind === "any" || innerTypesOf(type).some(containsAny);
}

const descriptions = new WeakMap<Type, string>();

/** The type as Terraform writes it, such as `list(string)`. Equal types have equal descriptions. */
export function describeType(type: Type): string {
  if (type.kind === "any" || isPrimitiveType(type)) return type.kind;
  return cached(descriptions, type, () => {
    if (type.kind === "tuple") return `tuple([${type.items.map(describeType).join(",")}])`;
    if (type.kind !== "object") return `${type.kind}(${describeType(itemTypeOf(type))})`;
    const attributes = [...type.attributes].map(([name, inner]) => `${JSON.stringify(name)}=${describeType(inner)}`);
    return `object({${attributes.sort().join(",")}})`;
  });
}

export function isSameType(a: Type, b: Type): boolean {
  return a === b || (a.kind === b.kind && describeType(a) === describeType(b));
}
