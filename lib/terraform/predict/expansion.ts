import { formatKey } from "../../model/address";
import { lifecycleArgument, statedExpression } from "../config/bodies";
import { convertOrUnknown } from "./variables";
import { elementsOf } from "../eval/elements";
import { evaluateOrUnknown } from "../eval/evaluate";
import { takenFrom } from "../eval/marks";
import { withName, type Scope } from "../eval/scope";
import { BOOL, NUMBER, STRING } from "../eval/types";
import { unknownValue } from "../eval/unknown";
import type { LazyObject, Mapping, UnknownValue, Value } from "../eval/value";
import { countValue, nullValue, objectValue, tupleValue } from "../eval/values";
import type { Body } from "../syntax/tree";
import type { StackContext } from "./stack-context";

/** One instance of a block: the block itself, or one key of its `count` or `for_each`. */
export interface Repetition {
  readonly address: string;
  readonly key: string | number | undefined;
  readonly scope: Scope;
}

/** The instances of a `resource`, `data` or `module` block. */
export interface Expansion {
  readonly kind: "single" | "count" | "for_each";
  /** When they are unknown, there is one placeholder, whose key is unknown. */
  readonly repetitions: readonly Repetition[];
  /** The value of `count`, `for_each` or `enabled`. */
  readonly value?: Value;
}

const PLACEHOLDER_KEY = "(unknown)";

function refused(message: string, address: string): UnknownValue {
  return unknownValue(address, { kind: "error", name: message });
}

/** What `each`, or the iterator of a dynamic block, stands for. */
export class Iteration implements LazyObject {
  readonly kind = "lazy";

  constructor(
    private readonly key: Value,
    private readonly value: Value,
  ) {}

  attribute(name: string): Value | undefined {
    return name === "key" || name === "value" ? this[name] : undefined;
  }

  whole(): Mapping {
    return objectValue([
      ["key", this.key],
      ["value", this.value],
    ]);
  }
}

function withEach(address: string, key: Value, value: Value, scope: Scope): Repetition {
  const name = key.kind === "string" || key.kind === "number" ? key.value : PLACEHOLDER_KEY;
  return { address: address + formatKey(name), key: name, scope: withName(scope, "each", new Iteration(key, value)) };
}

function withIndex(address: string, index: Value, scope: Scope): Repetition {
  const key = index.kind === "number" ? index.value : PLACEHOLDER_KEY;
  return { address: address + formatKey(key), key, scope: withName(scope, "count", objectValue([["index", index]])) };
}

function unknownExpansion(kind: Expansion["kind"], address: string, value: UnknownValue, scope: Scope): Expansion {
  const part = (name: string): Value => unknownValue(name, { kind: "resource", name: address });
  const each = withEach(address, part("each.key"), part("each.value"), scope);
  return { kind, value, repetitions: [withIndex(address, part("count.index"), each.scope)] };
}

/** The items of a set are their own keys. A list, which only `import` blocks take, is indexed if `isIndexed` says so. */
export function expandForEach(address: string, given: Value, scope: Scope, isIndexed = false): Expansion {
  const value = given.kind === "lazy" ? given.whole() : given;
  if (value.kind === "unknown") return unknownExpansion("for_each", address, value, scope);
  const items = "items" in value && !isIndexed ? value.items : undefined;
  const elements = items
    ? items.map((item) => [convertOrUnknown(takenFrom(value, item), STRING, address), item] as const)
    : ("items" in value || "entries" in value) && elementsOf(value);
  const keys = elements ? elements.map(([key]) => key) : [];
  const unknownKey = keys.find((key) => key.kind === "unknown");
  if (!elements || unknownKey || keys.some(({ kind }) => kind === "null")) {
    const cause = unknownKey ?? refused("for_each needs a map or a set of strings", address);
    return unknownExpansion("for_each", address, cause, scope);
  }
  const repetitions = elements.map(([key, item]) => withEach(address, key, items ? key : item, scope));
  return { kind: "for_each", value, repetitions };
}

function expandCount(address: string, given: Value, scope: Scope, reserve: (count: number) => void): Expansion {
  const value = convertOrUnknown(given, NUMBER, address);
  if (value.kind !== "number" || !Number.isInteger(value.value) || value.value < 0) {
    const cause =
      value.kind === "unknown" ? value : refused("count needs a whole number that is not negative", address);
    return unknownExpansion("count", address, cause, scope);
  }
  reserve(value.value);
  const repetitions = Array.from({ length: value.value }, (_, index) => withIndex(address, countValue(index), scope));
  return { kind: "count", value, repetitions };
}

/** OpenTofu's `enabled` keeps the address that the block has without it. */
function expandEnabled(address: string, given: Value, scope: Scope): Expansion {
  const value = convertOrUnknown(given, BOOL, address);
  if (value.kind === "bool")
    return { kind: "single", value, repetitions: value.value ? [{ address, key: undefined, scope }] : [] };
  const cause = value.kind === "unknown" ? value : refused("enabled needs true or false", address);
  return unknownExpansion("single", address, cause, scope);
}

/** The context is told how many instances are about to be made, and may refuse them. */
export function expand(address: string, body: Body, scope: Scope, { constants, reserve }: StackContext): Expansion {
  const forEach = statedExpression(body.attribute("for_each"));
  if (forEach) {
    const expansion = expandForEach(address, constants.evaluate(forEach, scope), scope);
    reserve(expansion.repetitions.length);
    return expansion;
  }
  const count = statedExpression(body.attribute("count"));
  if (count) return expandCount(address, evaluateOrUnknown(count, scope), scope, reserve);
  reserve(1);
  const enabled = statedExpression(lifecycleArgument(body, "enabled"));
  if (enabled) return expandEnabled(address, evaluateOrUnknown(enabled, scope), scope);
  return { kind: "single", repetitions: [{ address, key: undefined, scope }] };
}

/** What a reference to the whole block gives, from the value of each instance. */
export function valueOfExpansion(
  { kind, repetitions, value }: Expansion,
  valueOf: (repetition: Repetition) => Value,
): Value {
  if (value?.kind === "unknown") return value;
  if (kind === "single") return repetitions[0] ? valueOf(repetitions[0]) : nullValue();
  if (kind === "count") return tupleValue(repetitions.map(valueOf));
  return objectValue(repetitions.map((repetition) => [String(repetition.key), valueOf(repetition)] as const));
}
