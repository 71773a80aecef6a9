import { convert } from "../convert";
import { cannotTell, fail } from "../errors";
import type { Evaluation } from "../evaluation";
import { checkLimit, STEPS_PER_LIBRARY_CALL } from "../limits";
import { takenFrom } from "../marks";
import { isWhole } from "../numbers";
import { required } from "../operators";
import type { Scope } from "../scope";
import { ANY, BOOL, isMapping, isSequence, NUMBER, STRING } from "../types";
import type { Mapping, NumberValue, Sequence, Type, Value } from "../value";
import { boolValue, deeplyResolved, hasKnownItems, isWhollyKnown, listValue, resolved, stringValue } from "../values";

export interface CallContext {
  readonly scope: Scope;
  readonly evaluation: Evaluation;
}

export interface TerraformFunction {
  /**
   * How much of its arguments it looks at. A function that only picks or rearranges items leaves them their own marks,
   * so one password in a map does not make the whole of a `merge` sensitive.
   */
  readonly reads: "everything" | "items" | "one item";
  /** Whether its result has only the marks that it gives it. */
  readonly setsMarks?: boolean;
  /** What a call counts towards the limit on steps, whatever its arguments. The default is 1. */
  readonly steps?: number;
  /** The type of its result when that is unknown. */
  readonly returns?: Type;
  call(inputs: readonly Value[], context: CallContext): Value;
}

export type Functions = Readonly<Record<string, TerraformFunction>>;

/** Checks and converts one argument. It throws `CannotTell` if it needs more than is known. */
export type Parameter<T> = (value: Value) => T;

type ParametersFor<Arguments> = { readonly [Index in keyof Arguments]: Parameter<Arguments[Index]> };
type Result = Value | string | boolean;
type Traits = Partial<Omit<TerraformFunction, "call">>;

export const GIVES_STRING: Traits = { returns: STRING };
export const GIVES_NUMBER: Traits = { returns: NUMBER };
export const GIVES_BOOL: Traits = { returns: BOOL };
export const CALLS_A_LIBRARY: Traits = { steps: STEPS_PER_LIBRARY_CALL };
export const MOVES_ITEMS: Traits = { reads: "items" };

/** A function with any number of arguments. */
export function variadic(
  run: (inputs: readonly Value[], context: CallContext) => Result,
  traits: Traits = {},
): TerraformFunction {
  const call = (inputs: readonly Value[], context: CallContext): Value => {
    const result = run(inputs, context);
    if (typeof result === "string") return stringValue(result);
    return typeof result === "boolean" ? boolValue(result) : result;
  };
  return { reads: "everything", ...traits, call };
}

/** A function with one argument for each parameter. */
export function fixed<const Arguments extends readonly unknown[]>(
  parameters: ParametersFor<Arguments>,
  run: NoInfer<(...all: [...Arguments, CallContext]) => Result>,
  traits?: Traits,
): TerraformFunction {
  return variadic((inputs, context) => {
    if (inputs.length !== parameters.length) wrongCount();
    const converted = inputs.map((input, index) => parameters[index]?.(input)) as unknown as Arguments;
    return run(...converted, context);
  }, traits);
}

export function wrongCount(): never {
  return fail("the number of arguments is wrong");
}

export function anything(value: Value): Value {
  return value;
}

/** Any value, with nothing unknown in it. */
export function whollyKnown(given: Value): Value {
  const value = deeplyResolved(given);
  return isWhollyKnown(value) ? value : cannotTell();
}

export function text(given: Value): string {
  const value = required(given, STRING);
  return value.kind === "string" ? value.value : cannotTell();
}

export function bool(given: Value): boolean {
  const value = required(given, BOOL);
  return value.kind === "bool" ? value.value : cannotTell();
}

export function number(given: Value): NumberValue {
  const value = required(given, NUMBER);
  return value.kind === "number" ? value : cannotTell();
}

export function integer(given: Value): number {
  const value = number(given);
  if (!isWhole(value)) fail("a whole number is required");
  return value.exact ? cannotTell() : value.value;
}

/** A list, set or tuple whose items can be counted. */
export function sequence(value: Value): Sequence {
  if (value.kind === "unknown") cannotTell();
  if (!isSequence(value)) return fail("a list or set is required");
  return hasKnownItems(value) ? value : cannotTell();
}

export function listOrTuple(value: Value): Sequence {
  return value.kind === "set" ? fail("a list is required, not a set") : sequence(value);
}

export function listOf(item: Type = ANY): Parameter<Sequence> {
  return (value) => sequence(convert(value, { kind: "list", item }));
}

export function texts(value: Value): string[] {
  return listOf(STRING)(value).items.map(text);
}

export function mapping(given: Value): Mapping {
  const value = resolved(given);
  if (value.kind === "unknown") cannotTell();
  return isMapping(value) ? value : fail("a map or object is required");
}

/** The items, each with the marks of its collection. */
export function itemsOf(collection: Sequence): Value[] {
  return collection.items.map((item) => takenFrom(collection, item));
}

export function listOfTexts(items: readonly string[]): Sequence {
  checkLimit(items.length, "values in a collection");
  return listValue(STRING, items.map(stringValue));
}
