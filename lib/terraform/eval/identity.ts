import { createHash } from "node:crypto";
import { truncate } from "./big-float";
import { formatNumber, isWhole } from "./numbers";
import type { NumberValue, Value } from "./value";
import { resolved, sortedEntries } from "./values";

export function digest(text: string): string {
  return createHash("sha256").update(text).digest("hex");
}

/** Equal for two values only if they are certainly the same. It may show a sensitive value, so never print it. */
export function identityOf(given: Value): string {
  const value = resolved(given);
  switch (value.kind) {
    case "string":
      return JSON.stringify(value.value);
    case "number":
      return identityOfNumber(value);
    case "bool":
      return String(value.value);
    case "null":
      return "null";
    case "unknown":
      return `?${value.identity.length}:${value.identity}`;
    case "map":
    case "object":
      return `${value.kind}{${sortedEntries(value)
        .map(([key, item]) => `${JSON.stringify(key)}=${identityOf(item)}`)
        .join()}}`;
    default:
      return `${value.kind}[${value.items.map(identityOf).join()}]`;
  }
}

function identityOfNumber(number: NumberValue): string {
  if (!number.exact) return String(number.value);
  return isWhole(number) ? String(truncate(number.exact)) : formatNumber(number);
}
