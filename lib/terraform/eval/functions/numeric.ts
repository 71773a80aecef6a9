import { fromWhole, truncate } from "../big-float";
import { cannotTell, fail } from "../errors";
import { add, bigNumber, compareNumbers, isWhole, negate, smallNumber, wholeNumber } from "../numbers";
import { NUMBER } from "../types";
import type { NumberValue, Value } from "../value";
import { countValue, listValue } from "../values";
import {
  anything,
  fixed,
  GIVES_NUMBER,
  integer,
  number,
  sequence,
  text,
  variadic,
  wrongCount,
  type Functions,
} from "./define";

const DIGITS = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
const LONGEST_INTEGER = 200;
const LONGEST_RANGE = 1024;
/** `pow` and `log` calculate with ordinary floating point. */
const DOUBLE_PRECISION = 53;

export function numericFunctions(): Functions {
  return {
    abs: fixed(
      [number],
      (value) => (value.value > 0 || Object.is(value.value, 0) ? value : negate(value)),
      GIVES_NUMBER,
    ),
    ceil: fixed([number], (value) => roundTowards(1, value), GIVES_NUMBER),
    floor: fixed([number], (value) => roundTowards(-1, value), GIVES_NUMBER),
    log: fixed([number, number], logarithm, GIVES_NUMBER),
    max: variadic((inputs) => extreme(1, inputs), GIVES_NUMBER),
    min: variadic((inputs) => extreme(-1, inputs), GIVES_NUMBER),
    parseint: fixed([anything, integer], parseInteger, GIVES_NUMBER),
    pow: fixed([number, number], power, GIVES_NUMBER),
    range: variadic(range),
    signum: fixed([integer], (value) => countValue(Math.sign(value) || 0), GIVES_NUMBER),
    sum: fixed(
      [sequence],
      ({ items }) => (items.length > 0 ? items.map(number).reduce(add) : fail("the list is empty")),
      GIVES_NUMBER,
    ),
  };
}

function roundTowards(direction: 1 | -1, value: NumberValue): NumberValue {
  if (!value.exact) return smallNumber(value.value || 0, value.precision);
  if (isWhole(value)) return value;
  const isAwayFromZero = value.exact.mantissa > 0n === direction > 0;
  return bigNumber(fromWhole(truncate(value.exact) + BigInt(isAwayFromZero ? direction : 0)), value.precision);
}

function extreme(direction: 1 | -1, inputs: readonly Value[]): NumberValue {
  if (inputs.length === 0) wrongCount();
  return inputs.map(number).reduce((best, next) => (compareNumbers(next, best) === direction ? next : best));
}

/** Go and JavaScript may differ in the last bit, so only a whole result is certain. */
function power(base: NumberValue, exponent: NumberValue): NumberValue {
  const isSmall = !base.exact && !exponent.exact && exponent.value >= 0 && exponent.value <= DOUBLE_PRECISION;
  const result = isSmall && !Object.is(base.value, -0) ? Number(BigInt(base.value) ** BigInt(exponent.value)) : NaN;
  return Number.isSafeInteger(result) ? smallNumber(result, DOUBLE_PRECISION) : cannotTell();
}

/** Certain only for small powers of two, as in the usual `log(16, 2)`. */
function logarithm(value: NumberValue, base: NumberValue): NumberValue {
  const result = Math.log2(value.value);
  const isCertain = !value.exact && !base.exact && base.value === 2 && Number.isInteger(result) && result <= 28;
  return isCertain ? smallNumber(result, DOUBLE_PRECISION) : cannotTell();
}

function parseInteger(value: Value, base: number): NumberValue {
  if (value.kind !== "string" && value.kind !== "unknown") fail("a string is required");
  if (base < 2 || base > DIGITS.length) fail("the base must be from 2 to 62");
  const written = text(value);
  if (written.length > LONGEST_INTEGER) cannotTell();
  const unsigned = written.replace(/^[-+]/, "");
  const digits = [...(base <= 36 ? unsigned.toLowerCase() : unsigned)].map((digit) => DIGITS.indexOf(digit));
  if (digits.length === 0 || digits.some((digit) => digit < 0 || digit >= base))
    fail("the text is not a whole number in this base");
  const whole = digits.reduce((total, digit) => total * BigInt(base) + BigInt(digit), 0n);
  return wholeNumber(written.startsWith("-") ? -whole : whole);
}

function range(inputs: readonly Value[]): Value {
  const given = inputs.map(number);
  const [start, end, givenStep, extra] = given.length === 1 ? [smallNumber(0, DOUBLE_PRECISION), ...given] : given;
  if (!start || !end || extra) wrongCount();
  const step = givenStep ?? countValue(compareNumbers(end, start) < 0 ? -1 : 1);
  const direction = step.value < 0 ? -1 : 1;
  if (compareNumbers(start, end) === direction) fail("the step leads away from the end");
  const items: NumberValue[] = [];
  for (let next = start; compareNumbers(end, next) === direction; next = add(next, step)) {
    if (items.push(next) > LONGEST_RANGE) fail(`a range has at most ${LONGEST_RANGE} numbers`);
  }
  return listValue(NUMBER, items);
}
