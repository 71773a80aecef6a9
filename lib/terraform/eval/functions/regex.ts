import type { Matcher, RE2JS } from "re2js";
import { cached } from "../../../support/collections";
import { cannotTell, fail } from "../errors";
import type { Evaluation } from "../evaluation";
import { checkLimit, STEPS_PER_LIBRARY_CALL } from "../limits";
import { STRING, typeOf } from "../types";
import type { Value } from "../value";
import { listValue, nullValue, objectValue, stringValue, tupleValue, type Entry } from "../values";
import { fixed, GIVES_STRING, text, type CallContext, type Functions } from "./define";
import { re2 } from "./libraries";
import { replaceText } from "./strings";

/** The whole match and then each group. A group that took no part is null. */
type Groups = readonly (string | null)[];

interface Match {
  readonly start: number;
  readonly end: number;
  readonly groups: Groups;
}

const GROUP_IN_REPLACEMENT = /\$(?:\$|\{([\p{L}\p{Nd}_]+)\}|([\p{L}\p{Nd}_]+))/gu;
/** RE2 takes time in proportion to the length of the text times the size of the pattern. */
const MATCHING_WORK_PER_STEP = 10;
const MOST_MATCHING_WORK = 30_000_000;

const compiledPatterns = new Map<string, RE2JS>();

export function regexFunctions(): Functions {
  return {
    regex: fixed([text, text], (source, value, { evaluation }) => {
      const pattern = compile(source);
      const [first] = matchesOf(pattern, value, evaluation);
      return resultOf(pattern, first?.groups ?? fail("the pattern does not match"));
    }),
    regexall: fixed([text, text], (source, value, { evaluation }) => {
      const pattern = compile(source);
      const results = [...matchesOf(pattern, value, evaluation)].map(({ groups }) => resultOf(pattern, groups));
      return listValue(typeOf(resultOf(pattern, [])), results);
    }),
    replace: fixed([text, text, text], replace, GIVES_STRING),
  };
}

function compile(source: string): RE2JS {
  const { RE2JS, RE2JSException } = re2();
  try {
    return cached(compiledPatterns, source, () => RE2JS.compile(source));
  } catch (error) {
    if (error instanceof RE2JSException) fail("the pattern is not a valid regular expression");
    throw error;
  }
}

/** As in Go, an empty match right after another match does not count. */
function* matchesOf(pattern: RE2JS, value: string, evaluation: Evaluation): Generator<Match> {
  const workFrom = (start: number): number => (value.length - start) * pattern.programSize();
  evaluation.spend(STEPS_PER_LIBRARY_CALL + workFrom(0) / MATCHING_WORK_PER_STEP);
  let possibleWork = 0;
  const matcher = pattern.matcher(value);
  let lastEnd = -1;
  for (let from = 0; from <= value.length && matcher.find(from);) {
    // Each search may read to the end of the text and still find a short match.
    if ((possibleWork += workFrom(from)) > MOST_MATCHING_WORK) cannotTell();
    evaluation.spend(STEPS_PER_LIBRARY_CALL);
    const [start, end] = [matcher.start(), matcher.end()];
    if (end > start || start !== lastEnd) yield { start, end, groups: groupsOf(matcher) };
    lastEnd = end;
    from = end > start ? end : end + String.fromCodePoint(value.codePointAt(end) ?? 0).length;
  }
}

function groupsOf(matcher: Matcher): Groups {
  return Array.from({ length: matcher.groupCount() + 1 }, (_, index) => matcher.group(index));
}

/** A string, a tuple or an object, as the pattern has no groups, unnamed ones or named ones. */
function resultOf(pattern: RE2JS, groups: Groups): Value {
  const group = (index: number): Value => {
    const found = groups[index];
    return typeof found === "string" ? stringValue(found) : nullValue(STRING);
  };
  const count = pattern.groupCount();
  const names = Object.entries(pattern.namedGroups());
  if (count === 0) return group(0);
  if (names.length === 0) return tupleValue(Array.from({ length: count }, (_, index) => group(index + 1)));
  if (names.length < count) fail("a pattern cannot mix named and unnamed groups");
  return objectValue(names.map(([name, index]): Entry => [name, group(index)]));
}

function replace(value: string, search: string, replacement: string, { evaluation }: CallContext): string {
  const isPattern = search.length > 1 && search.startsWith("/") && search.endsWith("/");
  if (!isPattern) return replaceText(value, search, replacement);
  const pattern = compile(search.slice(1, -1));
  const names = new Map(Object.entries(pattern.namedGroups()));
  let result = "";
  let position = 0;
  for (const { start, end, groups } of matchesOf(pattern, value, evaluation)) {
    result += value.slice(position, start);
    let length = result.length;
    result += replacement.replace(GROUP_IN_REPLACEMENT, (_, inBraces?: string, bare?: string) => {
      const name = inBraces ?? bare;
      if (name === undefined) return "$";
      const group = groups[/^(?:0|[1-9]\d*)$/.test(name) ? Number(name) : (names.get(name) ?? -1)] ?? "";
      checkLimit((length += group.length), "characters in a string");
      return group;
    });
    checkLimit(result.length, "characters in a string");
    position = end;
  }
  return result + value.slice(position);
}
