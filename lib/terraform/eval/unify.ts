import { indexBy } from "../../support/collections";
import { ANY, describeType, innerTypesOf, isPrimitiveType, STRING } from "./types";
import type { ObjectType, Type } from "./value";

/** The one type that Terraform converts all of these to, as for the results of a conditional. Undefined if there is none. */
export function unify(given: readonly Type[]): Type | undefined {
  const all = [...indexBy(given, describeType).values()];
  const types = all.filter(({ kind }) => kind !== "any");
  const [first = ANY] = types;
  if (all.length <= 1) return first;
  if (types.every(isPrimitiveType)) return unifyPrimitives(types);
  const areAll = (...kinds: Type["kind"][]): boolean => types.every(({ kind }) => kinds.includes(kind));
  const has = (wanted: Type["kind"]): boolean => types.some(({ kind }) => kind === wanted);
  if (types.length < all.length) return ANY;
  if (areAll("object")) return unifyAttributes(types as ObjectType[]) ?? collectionOf("map", types);
  if (areAll("tuple")) return unifyPositions(types) ?? collectionOf("list", types);
  if (areAll("map", "object")) return collectionOf("map", types);
  if (!areAll("list", "set", "tuple")) return undefined;
  return collectionOf(has("list") ? "list" : "set", types);
}

function unifyPrimitives(types: readonly Type[]): Type | undefined {
  if (types.length === 1) return types[0];
  return types.some(({ kind }) => kind === "string") ? STRING : undefined;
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
