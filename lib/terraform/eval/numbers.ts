import * as big from "./big-float";
import { cannotTell, fail } from "./errors";
import type { BigFloat, NumberValue } from "./value";

/** Terraform keeps this many bits of a number that it reads from text, and fewer of one that it has counted. */
const PARSED_PRECISION = 512;
export const COUNTED_PRECISION = 64;
/** Numbers past about 10 ** 1,000, or as close to zero, are not worked out. */
const LARGEST_POWER_OF_TEN = 1000;
const LARGEST_POWER_OF_TWO = 4000;

const DECIMAL = /^([-+]?)(?=\.?\d)(\d*)(?:\.(\d*))?(?:e([-+]?\d+))?$/i;
const INFINITY_OR_BINARY_EXPONENT = /^[-+]?(?:[iI]nf|[\d.]+[pP][-+]?\d+)$/;

export function smallNumber(value: number, precision: number): NumberValue {
  return { kind: "number", value, precision };
}

export function bigNumber(exact: BigFloat, precision: number): NumberValue {
  if (Math.abs(exact.exponent) > LARGEST_POWER_OF_TWO) cannotTell();
  const value = big.toDouble(exact);
  if (exact.exponent >= 0 && Number.isSafeInteger(value)) return smallNumber(value, precision);
  return { kind: "number", value, exact, precision };
}

export function wholeNumber(whole: bigint): NumberValue {
  return bigNumber(big.fromWhole(whole), Math.max(big.bitLength(whole), COUNTED_PRECISION));
}

export function exactOf(number: NumberValue): BigFloat {
  return number.exact ?? big.fromWhole(BigInt(number.value));
}

export function isWhole({ exact }: NumberValue): boolean {
  return !exact || exact.exponent >= 0;
}

export function parseNumber(text: string): NumberValue {
  if (/^-?\d{1,15}$/.test(text)) return smallNumber(Number(text), PARSED_PRECISION);
  if (text.length > LARGEST_POWER_OF_TEN || INFINITY_OR_BINARY_EXPONENT.test(text)) cannotTell();
  const [, sign = "", whole = "", fraction = "", power = "0"] = DECIMAL.exec(text) ?? fail("a number is required");
  if (Math.abs(Number(power)) > LARGEST_POWER_OF_TEN) cannotTell();
  const digits = BigInt(sign + whole + fraction);
  if (digits === 0n) return smallNumber(Number(`${sign}0`), PARSED_PRECISION);
  return bigNumber(big.fromDecimal(digits, Number(power) - fraction.length, PARSED_PRECISION), PARSED_PRECISION);
}

export function formatNumber({ value, exact, precision }: NumberValue): string {
  if (exact) return big.toShortest(exact, precision);
  return Object.is(value, -0) ? "-0" : String(value);
}

export function compareNumbers(a: NumberValue, b: NumberValue): number {
  if (!a.exact && !b.exact) return Math.sign(a.value - b.value);
  const { mantissa } = big.add(exactOf(a), big.negate(exactOf(b)));
  return Math.sign(Number(mantissa));
}

export function negate(a: NumberValue): NumberValue {
  return a.exact ? bigNumber(big.negate(a.exact), a.precision) : smallNumber(-a.value, a.precision);
}

/** Uses JavaScript's result where that is exact. It also gives a zero its sign. */
function calculate(
  a: NumberValue,
  b: NumberValue,
  double: number,
  exactly: (precision: number) => NumberValue,
): NumberValue {
  const precision = Math.max(a.precision, b.precision);
  if (!a.exact && !b.exact && Number.isSafeInteger(double)) return smallNumber(double, precision);
  const result = exactly(precision);
  return !result.exact && result.value === 0 && double === 0 ? smallNumber(double, precision) : result;
}

export function add(a: NumberValue, b: NumberValue): NumberValue {
  return calculate(a, b, a.value + b.value, (precision) =>
    bigNumber(big.round(big.add(exactOf(a), exactOf(b)), precision), precision),
  );
}

export function subtract(a: NumberValue, b: NumberValue): NumberValue {
  return add(a, negate(b));
}

export function multiply(a: NumberValue, b: NumberValue): NumberValue {
  return calculate(a, b, a.value * b.value, (precision) => {
    const product = big.round(big.multiply(exactOf(a), exactOf(b)), PARSED_PRECISION);
    return bigNumber(product, Math.max(precision, big.bitLength(product.mantissa)));
  });
}

export function divide(a: NumberValue, b: NumberValue): NumberValue {
  // Terraform's result is infinity, which has no value here.
  if (isZero(b)) return isZero(a) ? fail("zero cannot be divided by zero") : cannotTell();
  return calculate(a, b, a.value / b.value, (precision) =>
    bigNumber(big.divide(exactOf(a), exactOf(b), precision), precision),
  );
}

export function remainder(a: NumberValue, b: NumberValue): NumberValue {
  if (Object.is(a.value, -0)) cannotTell();
  if (isZero(b)) return a;
  if (!a.exact && !b.exact) return smallNumber(a.value % b.value || 0, a.precision);
  const times = big.round(big.fromWhole(big.truncate(exactOf(divide(a, b)))), a.precision);
  const product = big.round(big.multiply(exactOf(b), times), a.precision);
  return bigNumber(big.round(big.add(exactOf(a), big.negate(product)), a.precision), a.precision);
}

function isZero({ value, exact }: NumberValue): boolean {
  return !exact && value === 0;
}
