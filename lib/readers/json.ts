import { InputError } from "../model/input-error";
import { LIMITS } from "./limits";
import { Lines } from "./lines";
import { MAKE_A_PLAN } from "./wrong-input";

const [QUOTE, BACKSLASH, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = [34, 92, 91, 93, 123, 125];

/** The index of the quote that closes the string opened at `start`, or the text's length. */
export function endOfString(text: string, start: number): number {
  for (let end = text.indexOf('"', start + 1); end >= 0; end = text.indexOf('"', end + 1)) {
    let escapes = 0;
    while (text.charCodeAt(end - 1 - escapes) === BACKSLASH) escapes++;
    if (escapes % 2 === 0) return end;
  }
  return text.length;
}

/** Where each top-level value ends. It runs before parsing, which would fill the memory on absurd nesting. */
function scan(file: string, text: string): { ends: number[]; isComplete: boolean } {
  const ends = [];
  let depth = 0;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    if (code === QUOTE) index = endOfString(text, index);
    else if (code === OPEN_OBJECT || code === OPEN_LIST) {
      if (++depth > LIMITS.nesting)
        throw new InputError(file, `it is nested deeper than the limit of ${LIMITS.nesting}`);
    } else if ((code === CLOSE_OBJECT || code === CLOSE_LIST) && --depth === 0) ends.push(index + 1);
  }
  return { ends, isComplete: depth <= 0 };
}

function parse(file: string, text: string, start: number, end: number | undefined): unknown {
  try {
    return JSON.parse(start === 0 && end === undefined ? text : text.slice(start, end));
  } catch (error) {
    // The parser's own message quotes the text around the fault, which may be a secret.
    const offset = /at position (\d+)/.exec((error as Error).message)?.[1];
    const place = offset === undefined ? undefined : new Lines(text).at(start + Number(offset));
    const where = place ? `${file}:${place.line}:${place.column}` : file;
    throw new InputError(where, `it is not valid JSON; mend it, or make a plan again with: ${MAKE_A_PLAN}`);
  }
}

/** The documents in a JSON text. Terragrunt writes one plan after another. */
export function parseJson(file: string, text: string): unknown[] {
  const { ends, isComplete } = scan(file, text);
  if (!isComplete) {
    throw new InputError(
      file,
      `its JSON is cut off or lacks a closing bracket or quote; for a plan, run: ${MAKE_A_PLAN}`,
    );
  }
  const starts = [0, ...ends.slice(0, -1)];
  return starts.map((start, index) => parse(file, text, start, starts[index + 1]));
}
