import { cached } from "../../support/collections";
import { nodeCrypto } from "../../support/libraries";
import { truncate } from "./big-float";
import { formatNumber, isWhole } from "./numbers";
import { isSequence } from "./types";
import type { Mapping, NumberValue, Sequence, Value } from "./value";
import { resolved, sortedEntries } from "./values";

/** The identity of a larger collection is a digest, which is worked out once however often a loop uses it. */
const LARGEST_WRITTEN_OUT = 50;
const digests = new WeakMap<object, string>();

export function digest(text: string): string {
  return nodeCrypto().createHash("sha256").update(text).digest("hex");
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
    default:
      return identityOfCollection(value);
  }
}

function identityOfCollection(collection: Sequence | Mapping): string {
  const write = (): string => {
    if (isSequence(collection)) return `[${collection.items.map(identityOf).join()}]`;
    const entries = sortedEntries(collection).map(([key, item]) => `${JSON.stringify(key)}=${identityOf(item)}`);
    return `{${entries.join()}}`;
  };
  if (collection.size <= LARGEST_WRITTEN_OUT) return collection.kind + write();
  const content = isSequence(collection) ? collection.items : collection.entries;
  return `${collection.kind}#${cached(digests, content, () => digest(write()))}`;
}

function identityOfNumber(number: NumberValue): string {
  if (!number.exact) return String(number.value);
  return isWhole(number) ? String(truncate(number.exact)) : formatNumber(number);
}
