import { indexBy } from "../../support/collections";
import { ANY, containsAny, describeType, innerTypesOf, isPrimitiveType, STRING } from "./types";
import type { ObjectType, Type } from "./value";

/** The one type that Terraform converts all of these to, as for the results of a conditional. Undefined if there is none. */
export function unify(given: readonly Type[]): Type | undefined {
  const all = [...indexBy(given, describeType).values()];
  const types = all.filter(({ kind }) => kind !== "any");
  const [first = ANY] = types;
  if (all.length <= 1) return first;
  if (types.length < all.length) {
    const isOneKindOfCollection = !isPrimitiveType(first) && types.every(({ kind }) => kind === first.kind);
    return isOneKindOfCollection ? ANY : (unify(types) ?? ANY);
  }
  if (types.every(isPrimitiveType)) return types.some(({ kind }) => kind === "string") ? STRING : undefined;
  const areAll = (...kinds: Type["kind"][]): boolean => types.every(({ kind }) => kinds.includes(kind));
  const has = (wanted: Type["kind"]): boolean => types.some(({ kind }) => kind === wanted);
  if (areAll("object")) return unifyAttributes(types as ObjectType[]) ?? collectionOf("map", types);
  if (areAll("tuple")) return unifyPositions(types) ?? collectionOf("list", types);
  if (areAll("map", "object")) return collectionOf("map", types);
  if (!areAll("list", "set", "tuple")) return undefined;
  return collectionOf(has("list") ? "list" : "set", types);
}

function collectionOf(kind: "list" | "set" | "map", types: readonly Type[]): Type | undefined {
  const item = unify(types.flatMap(innerTypesOf));
  return item && { kind, item };
}

function unifyAttributes(types: readonly ObjectType[]): Type | undefined {
  const names = [...(types[0]?.attributes.keys() ?? [])];
  const hasTheNames = ({ attributes }: ObjectType): boolean =>
    attributes.size === names.length && names.every((name) => attributes.has(name));
  if (!types.every(hasTheNames)) return undefined;
  const attributes = new Map<string, Type>();
  for (const name of names) {
    const type = unify(types.map((each) => each.attributes.get(name) ?? ANY));
    if (!type) return undefined;
    attributes.set(name, type);
  }
  return { kind: "object", attributes };
}

function unifyPositions(types: readonly Type[]): Type | undefined {
  const rows = types.map(innerTypesOf);
  const [first = []] = rows;
  if (rows.some(({ length }) => length !== first.length)) return undefined;
  const items = first.map((_, index) => unify(rows.map((row) => row[index] ?? ANY)));
  return items.every((item) => item !== undefined) ? { kind: "tuple", items } : undefined;
}

/** Whether some value of the one type can be converted to the other. */
export function canConvert(from: Type, to: Type): boolean {
  if (from.kind === "any" || to.kind === "any") return true;
  if (isPrimitiveType(from) && isPrimitiveType(to))
    return from.kind === to.kind || from.kind === "string" || to.kind === "string";
  if (to.kind === "object") return from.kind === "map" || from.kind === "object";
  if (to.kind === "tuple") return from.kind === "tuple";
  if (!("item" in to)) return false;
  const sources = to.kind === "map" ? ["map", "object"] : ["list", "set", "tuple"];
  return sources.includes(from.kind) && innerTypesOf(from).every((inner) => canConvert(inner, to.item));
}

/** The wanted type, with what it leaves open taken from the given one. */
export function convertedType(from: Type, to: Type): Type {
  if (to.kind === "any") return from;
  if (!("item" in to) || !containsAny(to)) return to;
  return { kind: to.kind, item: convertedType(unify(innerTypesOf(from)) ?? ANY, to.item) };
}
