import { InputError } from "../support/input-error";
import { jsoncParser } from "./lazy-modules";
import { LIMITS } from "./limits";
import { Lines } from "./lines";

const [QUOTE, BACKSLASH, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = [34, 92, 91, 93, 123, 125];

/** Where one top-level value stands in a text. */
interface Span {
  readonly start: number;
  readonly end: number;
}

/** The index of the quote that closes the string opened at `start`, or the text's length. */
function endOfString(text: string, start: number): number {
  for (let end = text.indexOf('"', start + 1); end >= 0; end = text.indexOf('"', end + 1)) {
    let escapes = 0;
    while (text.charCodeAt(end - 1 - escapes) === BACKSLASH) escapes++;
    if (escapes % 2 === 0) return end;
  }
  return text.length;
}

/** The depth and the length of text that `endOfBalancedRun` takes at once. The pattern's stack grows with both. */
const [RUN_DEPTH, RUN_LENGTH] = [8, 32_768];

/** A pattern for JSON whose strings and brackets all close. */
function balancedRun(depth: number): string {
  const other = String.raw`[^"[\]{}]*`;
  const string = String.raw`"[^"\\]*(?:\\.[^"\\]*)*"`;
  const nested = depth === 0 ? "" : String.raw`|[[{]${balancedRun(depth - 1)}[\]}]`;
  return `${other}(?:(?:${string}${nested})${other})*`;
}

const BALANCED_RUN = new RegExp(balancedRun(RUN_DEPTH), "y");

/** Skips text that leaves the depth as it is. A pattern is machine code from the start, where a loop is interpreted. */
function endOfBalancedRun(text: string, start: number): number {
  BALANCED_RUN.lastIndex = 0;
  BALANCED_RUN.test(text.slice(start, start + RUN_LENGTH));
  return start + BALANCED_RUN.lastIndex;
}

/** Splits a text into its top-level values, and refuses deep nesting before `JSON.parse` can fill the memory with it. */
function findDocuments(file: string, text: string): Span[] {
  const documents: Span[] = [];
  let depth = 0;
  let start = 0;
  for (let index = 0; index < text.length; index++) {
    if (depth > 0 && depth + RUN_DEPTH <= LIMITS.nesting) index = endOfBalancedRun(text, index);
    const code = text.charCodeAt(index);
    if (code === QUOTE) {
      index = endOfString(text, index);
    } else if (code === OPEN_OBJECT || code === OPEN_LIST) {
      if (++depth > LIMITS.nesting)
        throw new InputError(file, `it is nested deeper than the limit of ${LIMITS.nesting}`);
    } else if ((code === CLOSE_OBJECT || code === CLOSE_LIST) && --depth === 0) {
      documents.push({ start, end: index + 1 });
      start = index + 1;
    }
  }
  if (depth > 0)
    throw new InputError(
      file,
      "its JSON is cut off, or lacks a closing bracket or quote; if it is a plan, make it again with `terraform show -json`",
    );
  const hasMoreText = documents.length === 0 || text.slice(start).trim() !== "";
  return hasMoreText ? [...documents, { start, end: text.length }] : documents;
}

function offsetOfFirstError(json: string): number {
  let first: number | undefined;
  jsoncParser().visit(json, { onError: (_, offset) => (first ??= offset) }, { disallowComments: true });
  return first ?? 0;
}

function parseDocument(file: string, text: string, { start, end }: Span): unknown {
  const json = text.slice(start, end);
  try {
    return JSON.parse(json);
  } catch {
    // The message of `JSON.parse` quotes the text around the error, which may be a secret.
    const { line, column } = new Lines(text).at(start + offsetOfFirstError(json));
    throw new InputError(`${file}:${line}:${column}`, "it is not valid JSON; fix it, or make the file again");
  }
}

/** The documents in a JSON text. There may be several, since Terragrunt writes one plan after another. */
export function parseJson(file: string, text: string): unknown[] {
  return findDocuments(file, text).map((span) => parseDocument(file, text, span));
}
