import type { Operator, Unary } from "../syntax/tree";
import { convert } from "./convert";
import { CannotTell, fail } from "./errors";
import { identityOf } from "./identity";
import { marked, marksFrom, withMarks } from "./marks";
import { add, compareNumbers, divide, multiply, negate, remainder, subtract } from "./numbers";
import { BOOL, isSameType, NUMBER, typeOf } from "./types";
import { derived } from "./unknown";
import type { NumberValue, Type, Value } from "./value";
import { boolValue, deeplyResolved, isWhollyKnown } from "./values";

type NumberOperator = Exclude<Operator, "&&" | "||" | "==" | "!=">;

const ON_NUMBERS: Readonly<Record<NumberOperator, (a: NumberValue, b: NumberValue) => Value>> = {
  "+": add,
  "-": subtract,
  "*": multiply,
  "/": divide,
  "%": remainder,
  "<": (a, b) => boolValue(compareNumbers(a, b) < 0),
  ">": (a, b) => boolValue(compareNumbers(a, b) > 0),
  "<=": (a, b) => boolValue(compareNumbers(a, b) < 0 || isEqual(a, b) === true),
  ">=": (a, b) => boolValue(compareNumbers(a, b) > 0 || isEqual(a, b) === true),
};

export function resultTypeOf(operator: Operator): Type {
  return "+-*/%".includes(operator) ? NUMBER : BOOL;
}

/** Converts an operand or a condition, which may not be null. */
export function required(value: Value, type: Type): Value {
  return value.kind === "null" ? fail(`a ${type.kind} is required, not null`) : convert(value, type);
}

export function applyUnary(operator: Unary["operator"], given: Value): Value {
  const type = operator === "!" ? BOOL : NUMBER;
  const operand = required(given, type);
  if (operand.kind === "bool") return marked(boolValue(!operand.value), marksFrom([operand]));
  if (operand.kind === "number") return marked(negate(operand), marksFrom([operand]));
  return derived({ operation: operator, inputs: [operand], show: ([text]) => `${operator}${text}`, type });
}

export function applyOperator(operator: Operator, left: Value, right: Value): Value {
  const inputs = [left, right];
  const result = knownResult(operator, left, right);
  if (result) return withMarks(result, marksFrom(inputs));
  const show = (texts: readonly string[]): string => `(${texts.join(` ${operator} `)})`;
  return derived({ operation: operator, inputs, show, type: resultTypeOf(operator) });
}

function knownResult(operator: Operator, left: Value, right: Value): Value | undefined {
  if (operator === "==" || operator === "!=") {
    const areEqual = isEqual(left, right);
    return areEqual === undefined ? undefined : boolValue(areEqual === (operator === "=="));
  }
  if (operator === "&&" || operator === "||") {
    const operands = [required(left, BOOL), required(right, BOOL)];
    const deciding = operands.find((operand) => decides(operator, operand));
    return deciding ?? (operands.every(isWhollyKnown) ? operands[0] : undefined);
  }
  const [a, b] = [required(left, NUMBER), required(right, NUMBER)];
  try {
    return a.kind === "number" && b.kind === "number" ? ON_NUMBERS[operator](a, b) : undefined;
  } catch (error) {
    if (error instanceof CannotTell) return undefined;
    throw error;
  }
}

/** Whether this operand alone gives the result. */
export function decides(operator: "&&" | "||", operand: Value): boolean {
  return operand.kind === "bool" && operand.value === (operator === "||");
}

/** Undefined when it depends on something unknown. */
export function isEqual(left: Value, right: Value): boolean | undefined {
  if (left.kind === "string" && right.kind === "string") return left.value === right.value;
  if (left.kind === "null" || right.kind === "null") {
    const other = left.kind === "null" ? right : left;
    return other.kind === "unknown" && !other.isNew ? undefined : other.kind === "null";
  }
  if (isNewAndEmpty(left, right) || isNewAndEmpty(right, left)) return false;
  const [a, b] = [deeplyResolved(left), deeplyResolved(right)];
  if (a.kind !== b.kind && a.kind !== "unknown" && b.kind !== "unknown") return false;
  if (!isWhollyKnown(a) || !isWhollyKnown(b)) return undefined;
  return isSameType(typeOf(a), typeOf(b)) && identityOf(a) === identityOf(b);
}

/** What a new resource is given, such as its id, is never empty. */
function isNewAndEmpty(a: Value, b: Value): boolean {
  return a.kind === "unknown" && a.isNew && b.kind === "string" && b.value === "";
}
