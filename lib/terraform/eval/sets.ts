import { identityOf } from "./identity";
import { marked, marksFrom } from "./marks";
import { compareNumbers } from "./numbers";
import { compareText, goQuote } from "./text";
import type { NumberValue, Sequence, Type, Value } from "./value";
import { isWhollyKnown, sequenceValue, sortedEntries } from "./values";

/** The items must be of the item type already. */
export function setValue(item: Type, items: readonly Value[]): Sequence {
  const known = distinct(items.filter(isWhollyKnown)).map((value) => ({ value, key: sortKey(value) }));
  const sorted = known.sort(inSetOrder).map(({ value }) => value);
  const set = sequenceValue("set", { kind: "set", item }, [...sorted, ...items.filter((each) => !isWhollyKnown(each))]);
  // One sensitive item makes the whole set sensitive, as in Terraform.
  return marksFrom(items)?.isSensitive ? marked(set, { isSensitive: true }) : set;
}

/** Keeps the first of equal values. */
export function distinct(values: readonly Value[]): Value[] {
  const seen = new Set<string>();
  return values.filter((value) => {
    const identity = identityOf(value);
    const isFirst = !seen.has(identity);
    seen.add(identity);
    return isFirst;
  });
}

interface Keyed {
  readonly value: Value;
  readonly key: string;
}

function inSetOrder({ value: a, key: keyOfA }: Keyed, { value: b, key: keyOfB }: Keyed): number {
  if (a.kind === "null" || b.kind === "null") return a.kind === "null" ? 1 : -1;
  if (a.kind === "number" && b.kind === "number") return compareNumbers(a, b);
  return compareText(keyOfA, keyOfB);
}

function sortKey(value: Value): string {
  return value.kind === "string" ? value.value : hashText(value);
}

/** Terraform orders the collections in a set by the text that it hashes them from. */
function hashText(value: Value): string {
  const each = (items: readonly Value[]): string => items.map((item) => `${hashText(item)};`).join("");
  switch (value.kind) {
    case "string":
      return goQuote(value.value);
    case "number":
      return tenDigits(value);
    case "bool":
      return value.value ? "T" : "F";
    case "map": {
      const entries = sortedEntries(value).map(([key, item]) => `${goQuote(key)}:${hashText(item)};`);
      return `{${entries.join("")}}`;
    }
    case "object":
      return `<${each(sortedEntries(value).map(([, item]) => item))}>`;
    case "tuple":
      return `<${each(value.items)}>`;
    case "list":
    case "set":
      return `[${each(value.items)}]`;
    default:
      return "~";
  }
}

/** Go's `%.10g`. */
function tenDigits({ value }: NumberValue): string {
  const rounded = Number(value.toPrecision(10));
  const isPlain = rounded === 0 || (Math.abs(rounded) >= 1e-4 && Math.abs(rounded) < 1e10);
  return isPlain ? String(rounded) : rounded.toExponential().replace(/e([-+])(\d)$/, "e$10$2");
}
