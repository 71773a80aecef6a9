import { toFixed, truncate } from "../big-float";
import { cannotTell, fail } from "../errors";
import { checkLimit } from "../limits";
import { marksFrom } from "../marks";
import { exactOf, formatNumber, isWhole } from "../numbers";
import { required } from "../operators";
import { isPrimitiveType, isSequence, STRING } from "../types";
import { concatenate } from "../unknown";
import type { NumberValue, Primitive, UnknownValue, Value } from "../value";
import { listValue, sizeOf, stringValue } from "../values";
import { charactersOf } from "./characters";
import {
  bool,
  GIVES_STRING,
  itemsOf,
  number,
  sequence,
  text,
  variadic,
  whollyKnown,
  wrongCount,
  type CallContext,
  type Functions,
} from "./define";
import { encodeJson } from "./json";

interface Verb {
  readonly flags: string;
  readonly width: number;
  readonly precision: number | undefined;
  readonly letter: string;
}

const VERB_OR_TEXT = /([^%]+)|%%|%([-+# 0]*)([1-9]\d*)?(?:\.(\d*))?(?:\[([1-9]\d*)\])?([a-zA-Z])?/g;
const BASES = new Map(Object.entries({ b: 2, o: 8, d: 10, x: 16, X: 16 }));
const MOST_DECIMAL_PLACES = 1000;

export function formatFunctions(): Functions {
  return {
    format: variadic(([pattern, ...inputs]) => format(pattern ?? wrongCount(), inputs), GIVES_STRING),
    formatlist: variadic(formatList),
  };
}

function format(pattern: Value, inputs: readonly Value[]): Value {
  const parts: (Primitive | UnknownValue)[] = [];
  let next = 0;
  let used = 0;
  let length = 0;
  for (const [whole, literal, flags = "", width, precision, index, letter] of text(pattern).matchAll(VERB_OR_TEXT)) {
    if (literal !== undefined || whole === "%%") {
      parts.push({ kind: "string", value: literal ?? "%", marks: pattern.marks });
      continue;
    }
    if (index !== undefined) next = Number(index) - 1;
    const input = inputs[next++] ?? fail("there are too few arguments for the format");
    used = Math.max(used, next);
    if (input.kind === "unknown" && whole === "%s") {
      parts.push(input);
      continue;
    }
    const verb = {
      flags,
      width: Number(width ?? 0),
      precision: precision === undefined ? undefined : Number(precision),
      letter: letter ?? fail("the format is not valid"),
    };
    checkLimit(verb.width + (verb.precision ?? 0), "characters in a string");
    const value = formatValue(verb, whollyKnown(input));
    checkLimit((length += value.length), "characters in a string");
    parts.push({ kind: "string", value, marks: marksFrom([input]) });
  }
  if (used < inputs.length) fail("there are too many arguments for the format");
  return concatenate(parts);
}

function formatList([pattern, ...given]: readonly Value[], { evaluation }: CallContext): Value {
  if (!pattern) wrongCount();
  required(pattern, STRING);
  const isList = (input: Value): boolean =>
    isSequence(input) || (input.kind === "unknown" && !isPrimitiveType(input.type));
  const columns = given.map((input) => (isList(input) ? itemsOf(sequence(input)) : undefined));
  const lengths = new Set(columns.flatMap((column) => (column ? [column.length] : [])));
  if (lengths.size > 1) fail("the lists must have the same length");
  const [length = 1] = lengths;
  const results = Array.from({ length }, (_, row) => {
    const result = format(
      pattern,
      given.map((input, index) => columns[index]?.[row] ?? input),
    );
    evaluation.spend(sizeOf(result));
    return result;
  });
  return listValue(STRING, results);
}

function formatValue(verb: Verb, value: Value): string {
  if (verb.letter === "v") return pad(verb, verb.flags.includes("#") ? encodeJson(value) : naturalText(value));
  if (verb.letter === "t") return String(bool(value));
  if (verb.letter === "s" || verb.letter === "q") {
    const shortened = verb.precision ? charactersOf(text(value)).slice(0, verb.precision).join("") : text(value);
    return pad(verb, verb.letter === "q" ? encodeJson(stringValue(shortened)) : shortened);
  }
  if (BASES.has(verb.letter)) return formatWhole(verb, number(value));
  if (verb.letter === "f") return formatDecimal(verb, number(value));
  return "eEgG".includes(verb.letter) ? cannotTell() : fail("the format has a verb that does not exist");
}

function naturalText(value: Value): string {
  if (value.kind === "string") return value.value;
  if (value.kind !== "number") return encodeJson(value);
  // Outside these bounds, Go writes an exponent.
  const size = Math.abs(value.value);
  return size === 0 || (size >= 1e-4 && size < 1e6) ? formatNumber(value) : cannotTell();
}

function pad({ flags, width }: Verb, value: string): string {
  if (width === 0) return value;
  const padding = (flags.includes("0") ? "0" : " ").repeat(Math.max(width - charactersOf(value).length, 0));
  return flags.includes("-") ? value + padding : padding + value;
}

function formatWhole(verb: Verb, value: NumberValue): string {
  if (!isWhole(value)) fail("a whole number is required");
  if (verb.flags.includes("#") || verb.precision !== undefined) cannotTell();
  const digits = truncate(exactOf(value)).toString(BASES.get(verb.letter));
  return padNumber(verb, verb.letter === "X" ? digits.toUpperCase() : digits);
}

function formatDecimal(verb: Verb, value: NumberValue): string {
  const { precision = 6 } = verb;
  if (precision > MOST_DECIMAL_PLACES || Object.is(value.value, -0)) cannotTell();
  return padNumber(verb, toFixed(exactOf(value), precision));
}

function padNumber({ flags, width }: Verb, written: string): string {
  if (flags.includes("-") && flags.includes("0")) cannotTell();
  const digits = written.replace("-", "");
  const positiveSign = ["+", " "].find((flag) => flags.includes(flag)) ?? "";
  const sign = digits === written ? positiveSign : "-";
  if (flags.includes("0")) return sign + digits.padStart(width - sign.length, "0");
  return flags.includes("-") ? (sign + digits).padEnd(width) : (sign + digits).padStart(width);
}
