import { withArticle } from "../../support/words";
import { convert } from "./convert";
import { fail } from "./errors";
import { joinMarks, marked, takenFrom } from "./marks";
import { ANY, isMapping, isPrimitiveType, itemTypeOf, NUMBER, STRING } from "./types";
import { derived } from "./unknown";
import type { Type, UnknownValue, Value } from "./value";
import { stringValue } from "./values";

/** `value.name` */
export function attributeOf(value: Value, name: string): Value {
  if (value.kind === "unknown") return unknownItem(value, stringValue(name));
  if (value.kind !== "lazy" && !isMapping(value)) return fail(`${withArticle(value.kind)} has no attributes`);
  const attribute = value.kind === "lazy" ? value.attribute(name) : value.entries.get(name);
  return takenFrom(value, attribute ?? fail("there is no such attribute or key"));
}

/** `collection[key]` */
export function itemOf(collection: Value, given: Value): Value {
  if (given.kind === "null") return fail("null cannot be a key");
  if (collection.kind === "unknown") return unknownItem(collection, given);
  const isIndexed = collection.kind === "list" || collection.kind === "tuple";
  if (!isIndexed && collection.kind !== "lazy" && !isMapping(collection))
    return fail(`${withArticle(collection.kind)} has no keys`);
  const key = convert(given, isIndexed ? NUMBER : STRING);
  if (key.kind === "string") return marked(attributeOf(collection, key.value), joinMarks(key.marks));
  if (key.kind !== "number" || !isIndexed) return unknownItem(collection, key);
  const item = (key.exact ? undefined : collection.items[key.value]) ?? fail("there is no item at this index");
  return marked(takenFrom(collection, item), joinMarks(key.marks));
}

function unknownItem(collection: Value, key: Value): UnknownValue {
  const type = collection.kind === "unknown" ? collection.type : ANY;
  if (isPrimitiveType(type)) fail(`a ${type.kind} has no attributes or keys`);
  const isName = key.kind === "string" && !key.marks?.isSensitive && /^[a-z_][\w-]*$/i.test(key.value);
  const show = ([of, index]: readonly string[]): string => (isName ? `${of}.${key.value}` : `${of}[${index}]`);
  return derived({ operation: "item", inputs: [collection, key], show, type: typeAt(type, key) });
}

function typeAt(type: Type, key: Value): Type {
  return type.kind === "object" && key.kind === "string" ? (type.attributes.get(key.value) ?? ANY) : itemTypeOf(type);
}
