// Binary floating point that rounds like Go's `big.Float`, which Terraform calculates with. Decimal libraries round
// differently, and `ceil(0.1 * 30)` depends on it.
import type { BigFloat } from "./value";

const ZERO: BigFloat = { mantissa: 0n, exponent: 0 };

const magnitude = (whole: bigint): bigint => (whole < 0n ? -whole : whole);

export function bitLength(whole: bigint): number {
  return magnitude(whole).toString(2).length;
}

export function fromWhole(whole: bigint, exponent = 0): BigFloat {
  if (whole === 0n) return ZERO;
  const zeros = bitLength(whole & -whole) - 1;
  return { mantissa: whole >> BigInt(zeros), exponent: exponent + zeros };
}

/** Divides two positive numbers. A tie goes to the even result. */
function nearestQuotient(top: bigint, bottom: bigint): bigint {
  const quotient = top / bottom;
  const twiceTheRest = (top % bottom) * 2n;
  return twiceTheRest > bottom || (twiceTheRest === bottom && quotient % 2n === 1n) ? quotient + 1n : quotient;
}

export function divide(a: BigFloat, b: BigFloat, precision: number): BigFloat {
  if (a.mantissa === 0n) return ZERO;
  const scaled = (shift: number): [bigint, bigint] => [
    magnitude(a.mantissa) << BigInt(Math.max(shift, 0)),
    magnitude(b.mantissa) << BigInt(Math.max(-shift, 0)),
  ];
  let shift = precision - bitLength(a.mantissa) + bitLength(b.mantissa);
  const [top, bottom] = scaled(shift);
  if (bitLength(top / bottom) > precision) shift--;
  const quotient = nearestQuotient(...scaled(shift));
  return fromWhole(a.mantissa < 0n === b.mantissa < 0n ? quotient : -quotient, a.exponent - b.exponent - shift);
}

export function round(a: BigFloat, precision: number): BigFloat {
  return divide(a, fromWhole(1n), precision);
}

/** Exact: the caller rounds. */
export function add(a: BigFloat, b: BigFloat): BigFloat {
  const exponent = Math.min(a.exponent, b.exponent);
  const aligned = (each: BigFloat): bigint => each.mantissa << BigInt(each.exponent - exponent);
  return fromWhole(aligned(a) + aligned(b), exponent);
}

/** Exact: the caller rounds. */
export function multiply(a: BigFloat, b: BigFloat): BigFloat {
  return fromWhole(a.mantissa * b.mantissa, a.exponent + b.exponent);
}

export function negate({ mantissa, exponent }: BigFloat): BigFloat {
  return { mantissa: -mantissa, exponent };
}

export function truncate({ mantissa, exponent }: BigFloat): bigint {
  return exponent >= 0 ? mantissa << BigInt(exponent) : mantissa / (1n << BigInt(-exponent));
}

/** `digits * 10 ** power`, rounded. */
export function fromDecimal(digits: bigint, power: number, precision: number): BigFloat {
  const scale = fromWhole(10n ** BigInt(Math.abs(power)));
  if (power < 0) return divide(fromWhole(digits), scale, precision);
  return round(multiply(fromWhole(digits), scale), precision);
}

/** The digits of its magnitude, rounded to this many decimal places. Negative places round to tens, hundreds and so on. */
function decimalDigits({ mantissa, exponent }: BigFloat, places: number): bigint {
  const top = (magnitude(mantissa) << BigInt(Math.max(exponent, 0))) * 10n ** BigInt(Math.max(places, 0));
  return nearestQuotient(top, (1n << BigInt(Math.max(-exponent, 0))) * 10n ** BigInt(Math.max(-places, 0)));
}

export function toFixed(a: BigFloat, places: number): string {
  const sign = a.mantissa < 0n ? "-" : "";
  const digits = String(decimalDigits(a, places)).padStart(places + 1, "0");
  if (places <= 0) return sign + digits + "0".repeat(-places);
  return `${sign}${digits.slice(0, -places)}.${digits.slice(-places)}`;
}

/** The shortest decimal that reads back as the same number. */
export function toShortest(a: BigFloat, precision: number): string {
  const readsBack = (places: number): boolean => {
    const { mantissa, exponent } = fromDecimal(decimalDigits(a, places), -places, precision);
    return mantissa === magnitude(a.mantissa) && exponent === a.exponent;
  };
  let tooFew = -Math.ceil((bitLength(a.mantissa) + a.exponent) * Math.log10(2)) - 1;
  let enough = tooFew + Math.ceil(precision * Math.log10(2)) + 4;
  while (enough - tooFew > 1) {
    const middle = (tooFew + enough) >> 1;
    if (readsBack(middle)) enough = middle;
    else tooFew = middle;
  }
  return toFixed(a, enough);
}

export function toDouble(a: BigFloat): number {
  const { mantissa, exponent } = round(a, 53);
  return Number(mantissa) * 2 ** exponent;
}
