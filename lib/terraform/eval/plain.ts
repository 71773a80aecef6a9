import { convert } from "./convert";
import { checkLimit } from "./limits";
import { isMapping, isSequence, NUMBER } from "./types";
import type { UnknownValue, Value } from "./value";
import { boolValue, nullValue, objectValue, resolved, stringValue, tupleValue, type Entry } from "./values";

/** A value from parsed JSON, such as an attribute in a state. */
export function fromPlain(plain: unknown, depth = 0): Value {
  if (typeof plain === "string") return stringValue(plain);
  if (typeof plain === "boolean") return boolValue(plain);
  if (typeof plain === "number") return convert(stringValue(String(plain)), NUMBER);
  if (typeof plain !== "object" || plain === null) return nullValue();
  checkLimit(depth, "levels of nested values");
  if (Array.isArray(plain)) return tupleValue(plain.map((item) => fromPlain(item, depth + 1)));
  return objectValue(Object.entries(plain).map(([key, item]): Entry => [key, fromPlain(item, depth + 1)]));
}

/** The value as a plan would show it. */
export function toPlain(given: Value, whenUnknown: (unknown: UnknownValue) => unknown): unknown {
  const value = resolved(given);
  if (isSequence(value)) return value.items.map((item) => toPlain(item, whenUnknown));
  if (isMapping(value)) {
    return Object.fromEntries([...value.entries].map(([key, item]) => [key, toPlain(item, whenUnknown)]));
  }
  if (value.kind === "unknown") return whenUnknown(value);
  return value.kind === "null" ? null : value.value;
}
