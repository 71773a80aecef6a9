import { lazy } from "../support/collections";
import { InputError } from "../support/input-error";
import { own, type Values } from "../model/values";
import { LIMITS } from "./limits";
import { Lines } from "./lines";
import { MAKE_A_PLAN } from "../inputs/wrong-input";

const [QUOTE, BACKSLASH, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = [34, 92, 91, 93, 123, 125];

const LARGE = 256 * 1024;
const [RUN_DEPTH, RUN_LENGTH] = [8, 32_768];
const DEFERRED = "rocketmq-iac deferred";

/** The index of the quote that closes the string opened at `start`, or the text's length. */
export function endOfString(text: string, start: number): number {
  for (let end = text.indexOf('"', start + 1); end >= 0; end = text.indexOf('"', end + 1)) {
    let escapes = 0;
    while (text.charCodeAt(end - 1 - escapes) === BACKSLASH) escapes++;
    if (escapes % 2 === 0) return end;
  }
  return text.length;
}

interface Span {
  readonly start: number;
  readonly end: number;
}

interface Outline extends Span {
  /** Its large members that are objects or lists. */
  readonly large: readonly Span[];
}

/** A pattern for a run of JSON whose strings and brackets all close, nested this deep at most. */
function closedRun(depth: number): string {
  const other = String.raw`[^"[\]{}]*`;
  const string = String.raw`"[^"\\]*(?:\\.[^"\\]*)*"`;
  const nested = depth === 0 ? "" : String.raw`|[[{]${closedRun(depth - 1)}[\]}]`;
  return `${other}(?:(?:${string}${nested})${other})*`;
}

const CLOSED_RUN = new RegExp(closedRun(RUN_DEPTH), "y");

/** A pattern is machine code from its first use, where a loop starts out interpreted. Its stack grows with its text. */
function endOfClosedRun(text: string, start: number): number {
  CLOSED_RUN.lastIndex = 0;
  CLOSED_RUN.test(text.slice(start, start + RUN_LENGTH));
  return start + CLOSED_RUN.lastIndex;
}

/** Finds each top-level value. It runs before parsing, which would fill the memory on absurd nesting. */
function outline(file: string, text: string): Outline[] {
  const documents: Outline[] = [];
  let depth = 0;
  let start = 0;
  let memberStart = 0;
  let large: Span[] = [];
  for (let index = 0; index < text.length; index++) {
    if (depth > 1 && depth + RUN_DEPTH <= LIMITS.nesting) index = endOfClosedRun(text, index);
    const code = text.charCodeAt(index);
    if (code === QUOTE) index = endOfString(text, index);
    else if (code === OPEN_OBJECT || code === OPEN_LIST) {
      if (++depth === 2) memberStart = index;
      else if (depth > LIMITS.nesting)
        throw new InputError(file, `it is nested deeper than the limit of ${LIMITS.nesting}`);
    } else if (code === CLOSE_OBJECT || code === CLOSE_LIST) {
      if (--depth === 1 && index - memberStart > LARGE) large.push({ start: memberStart, end: index + 1 });
      if (depth !== 0) continue;
      documents.push({ start, end: index + 1, large });
      start = index + 1;
      large = [];
    }
  }
  if (depth > 0)
    throw new InputError(
      file,
      `its JSON is cut off or lacks a closing bracket or quote; for a plan, run: ${MAKE_A_PLAN}`,
    );
  const isWhole = documents.length > 0 && text.slice(start).trim() === "";
  return isWhole ? documents : [...documents, { start, end: text.length, large: [] }];
}

function parse(file: string, text: string, { start, end }: Span): unknown {
  try {
    return JSON.parse(text.slice(start, end));
  } catch (error) {
    // The parser's own message quotes the text around the fault, which may be a secret.
    const offset = /at position (\d+)/.exec((error as Error).message)?.[1];
    const place = offset === undefined ? undefined : new Lines(text).at(start + Number(offset));
    const where = place ? `${file}:${place.line}:${place.column}` : file;
    throw new InputError(where, `it is not valid JSON; mend it, or make a plan again with: ${MAKE_A_PLAN}`);
  }
}

const unparsed = new WeakMap<Values, Map<string, string>>();

/** The text of a document's member, if it is so large that parsing it was put off. */
export function unparsedMember(document: Values, key: string): string | undefined {
  return unparsed.get(document)?.get(key);
}

/** A plan holds its values three times over, so a large member is parsed only if something reads it. */
function parseOnDemand(file: string, text: string, document: Outline): unknown {
  const { start, end, large } = document;
  const gaps = [start, ...large.map((span) => span.end)].map((from, index) =>
    text.slice(from, large[index]?.start ?? end),
  );
  const skeleton = gaps.reduce((joined, gap, index) => `${joined}{"${DEFERRED}":${index - 1}}${gap}`);
  let members: Values;
  try {
    members = JSON.parse(skeleton) as Values;
  } catch {
    return parse(file, text, document);
  }
  const texts = new Map<string, string>();
  for (const [key, value] of Object.entries(members)) {
    const span = large[own(value, DEFERRED) as number];
    if (!span) continue;
    texts.set(key, text.slice(span.start, span.end));
    Object.defineProperty(members, key, { get: lazy(() => parse(file, text, span)) });
  }
  unparsed.set(members, texts);
  return members;
}

/** The documents in a JSON text. Terragrunt writes one plan after another. */
export function parseJson(file: string, text: string): unknown[] {
  return outline(file, text).map((document) =>
    (document.large.length > 0 ? parseOnDemand : parse)(file, text, document),
  );
}
