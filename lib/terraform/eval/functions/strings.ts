import { cannotTell, fail } from "../errors";
import { checkLimit } from "../limits";
import { asPart } from "../templates";
import { STRING } from "../types";
import { concatenate } from "../unknown";
import type { Value } from "../value";
import { charactersOf } from "./characters";
import {
  CALLS_A_LIBRARY,
  fixed,
  GIVES_BOOL,
  GIVES_STRING,
  integer,
  itemsOf,
  listOf,
  listOfTexts,
  text,
  variadic,
  wrongCount,
  type Functions,
} from "./define";

const SPACE = /\p{White_Space}/u;
/** Go's `strings.Title` starts a word after a space, and after any ASCII character but a letter, digit or `_`. */
const START_OF_WORD = /(?<=^|[\p{White_Space}\0-/:-@[-^`{-\x7f])./gsu;

export function stringFunctions(): Functions {
  return {
    chomp: fixed(
      [text],
      (value) => trimEnd([...value], (each) => each === "\n" || each === "\r").join(""),
      GIVES_STRING,
    ),
    endswith: fixed([text, text], (value, suffix) => value.endsWith(suffix), GIVES_BOOL),
    indent: fixed([integer, text], indent, GIVES_STRING),
    join: variadic(join, GIVES_STRING),
    lower: fixed([text], (value) => changeCase(value, (part) => part.toLowerCase()), GIVES_STRING),
    split: fixed([text, text], (separator, value) =>
      listOfTexts(separator === "" ? [...value] : value.split(separator)),
    ),
    startswith: fixed([text, text], (value, prefix) => value.startsWith(prefix), GIVES_BOOL),
    strcontains: fixed([text, text], (value, part) => value.includes(part), GIVES_BOOL),
    strrev: fixed([text], (value) => charactersOf(value).reverse().join(""), { ...GIVES_STRING, ...CALLS_A_LIBRARY }),
    substr: fixed([text, integer, integer], substring, { ...GIVES_STRING, ...CALLS_A_LIBRARY }),
    title: fixed([text], title, GIVES_STRING),
    trim: fixed([text, text], trimCharacters, GIVES_STRING),
    trimprefix: fixed(
      [text, text],
      (value, prefix) => (value.startsWith(prefix) ? value.slice(prefix.length) : value),
      GIVES_STRING,
    ),
    trimspace: fixed([text], (value) => trim(value, (each) => SPACE.test(each)), GIVES_STRING),
    trimsuffix: fixed(
      [text, text],
      (value, suffix) => (value.endsWith(suffix) ? value.slice(0, value.length - suffix.length) : value),
      GIVES_STRING,
    ),
    upper: fixed([text], (value) => changeCase(value, (part) => part.toUpperCase()), GIVES_STRING),
  };
}

function join([separator, ...lists]: readonly Value[]): Value {
  if (!separator || lists.length === 0) wrongCount();
  const between = asPart(separator);
  const items = lists.map(listOf(STRING)).flatMap(itemsOf).map(asPart);
  return concatenate(items.flatMap((item, index) => (index === 0 ? [item] : [between, item])));
}

export function replaceText(value: string, search: string, replacement: string): string {
  const pieces = search === "" ? ["", ...value, ""] : value.split(search);
  checkLimit((pieces.length - 1) * replacement.length, "characters in a string");
  return pieces.join(replacement);
}

function indent(spaces: number, value: string): string {
  if (spaces < 0) fail("the number of spaces must not be negative");
  checkLimit(spaces, "characters in a string");
  return replaceText(value, "\n", `\n${" ".repeat(spaces)}`);
}

function substring(value: string, offset: number, length: number): string {
  const rest = charactersOf(value).slice(offset);
  // After a negative offset, Terraform takes a length of 0 for "all".
  return (length < 0 || (length === 0 && offset < 0) ? rest : rest.slice(0, length)).join("");
}

/** Go maps each character to one other. JavaScript maps a few, such as `ß`, to several. */
function changeCase(value: string, change: (part: string) => string): string {
  return value.replace(/[\0-\x7f]+|./gsu, (part) => {
    const changed = change(part);
    return changed.length === part.length ? changed : cannotTell();
  });
}

function title(value: string): string {
  // These have a title case of their own, which JavaScript does not know.
  if (/[\u01c4-\u01cc\u01f1-\u01f3\u10d0-\u10ff]/.test(value)) cannotTell();
  return value.replace(START_OF_WORD, (first) => changeCase(first, (part) => part.toUpperCase()));
}

function trimCharacters(value: string, characters: string): string {
  const unwanted = new Set(characters);
  return trim(value, (each) => unwanted.has(each));
}

function trim(value: string, isUnwanted: (character: string) => boolean): string {
  const characters = trimEnd([...value], isUnwanted);
  return characters.slice(characters.findIndex((each) => !isUnwanted(each))).join("");
}

function trimEnd(characters: readonly string[], isUnwanted: (character: string) => boolean): string[] {
  return characters.slice(0, characters.findLastIndex((each) => !isUnwanted(each)) + 1);
}
