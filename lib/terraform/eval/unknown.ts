import { cached } from "../../support/collections";
import type { EvaluationError } from "./errors";
import { digest, identityOf } from "./identity";
import { checkLimit } from "./limits";
import { deepMarksOf, marksFrom } from "./marks";
import { ANY, isMapping, isSequence, STRING } from "./types";
import type { Cause, Primitive, Type, UnknownValue, Value } from "./value";
import { resolved, sizeOf, sortedEntries, stringValue, textOf } from "./values";

const LONGEST_IDENTITY = 400;
const LONGEST_EXPRESSION = 200;
const LONGEST_TEMPLATE = 10_000;
const LARGEST_SHOWN_VALUE = 20;
const MOST_CAUSES = 20;
const HIDDEN = "(sensitive value)";

export interface UnknownOptions {
  /** The default is the expression. */
  readonly identity?: string;
  readonly type?: Type;
  readonly isNew?: boolean;
}

/** An unknown that is computed from nothing else, such as `var.name`. */
export function unknownValue(expression: string, cause: Cause, options: UnknownOptions = {}): UnknownValue {
  const { identity = expression, type = ANY, isNew = false } = options;
  return { kind: "unknown", type, identity, expression, template: `\${${expression}}`, isNew, causes: [cause] };
}

const UNREPEATABLE = "unrepeatable ";
let unrepeatableCount = 0;

/** An unknown that is equal to no other, such as the result of `uuid()`. */
export function unrepeatable(expression: string, cause: Cause): UnknownValue {
  return unknownValue(expression, cause, { identity: `${UNREPEATABLE}${++unrepeatableCount}` });
}

export function holdsUnrepeatable({ identity }: UnknownValue): boolean {
  return identity.includes(UNREPEATABLE);
}

export function unknownFromError(error: EvaluationError): UnknownValue {
  const unknown = unrepeatable("(an expression with an error)", { kind: "error", name: error.message });
  return { ...unknown, marks: { written: error.at } };
}

export interface Derivation {
  /** With the inputs, it decides the identity. */
  readonly operation: string;
  readonly inputs: readonly Value[];
  /** Writes the expression, given the text of each input. */
  readonly show: (inputs: readonly string[]) => string;
  readonly type?: Type;
  /** The cause when no input is unknown. */
  readonly cause?: Cause;
}

/** The result of an operation that cannot be worked out. */
export function derived({ operation, inputs, show, type = ANY, cause }: Derivation): UnknownValue {
  const marks = marksFrom(inputs);
  const identity = compact(`${operation}(${inputs.map(identityOf).join()})`, marks?.isSensitive);
  const expression = shortened(show(inputs.map(display)), identity, LONGEST_EXPRESSION);
  const inherited = causesOf(inputs);
  const causes = inherited.length > 0 ? inherited : [cause ?? { kind: "function", name: operation }];
  return { kind: "unknown", type, identity, expression, template: `\${${expression}}`, isNew: false, causes, marks };
}

/** Joins the parts of a string. The same parts give the same unknown, whether a template or `format` joined them. */
export function concatenate(parts: readonly (Primitive | UnknownValue)[]): Value {
  const marks = marksFrom(parts);
  const texts = parts.map((part) => (part.kind === "unknown" ? part.template : textOf(part)));
  checkLimit(
    texts.reduce((length, text) => length + text.length, 0),
    "characters in a string",
  );
  const unknowns = parts.filter((part) => part.kind === "unknown");
  const [first] = unknowns;
  if (!first) return { kind: "string", value: stringValue(texts.join("")).value, marks };
  if (texts.filter((text) => text !== "").length === 1) return { ...first, type: STRING, marks };
  const identity = compact(JOINED + parts.map(identityOfPart).join(""), marks?.isSensitive);
  const shown = parts.map((part, index) =>
    part.kind !== "unknown" && part.marks?.isSensitive ? `\${${HIDDEN}}` : texts[index],
  );
  const template = shortened(shown.join(""), identity, LONGEST_TEMPLATE);
  const expression = shortened(`"${template}"`, identity, LONGEST_EXPRESSION);
  const isNew = unknowns.some((part) => part.isNew);
  return { kind: "unknown", type: STRING, identity, expression, template, isNew, causes: causesOf(unknowns), marks };
}

const JOINED = "joined ";

function identityOfPart(part: Primitive | UnknownValue): string {
  if (part.kind !== "unknown") return textOf(part).replaceAll("?", "??");
  return part.identity.startsWith(JOINED) ? part.identity.slice(JOINED.length) : identityOf(part);
}

/** Identities are made of identities, so they could double at each step. */
function compact(identity: string, isSensitive = false): string {
  return isSensitive || identity.length > LONGEST_IDENTITY ? digest(identity) : identity;
}

/** Where something is left out, a few digits of the identity keep different unknowns apart. */
function shortened(text: string, identity: string, longest: number): string {
  if (text.length <= longest && !text.includes("(…)")) return text;
  const start = text.slice(0, longest - 20).replaceAll("(…)", "…");
  return `${start}${text.length > longest - 20 ? "${…}" : ""} #${digest(identity).slice(0, 6)}`;
}

function display(given: Value): string {
  const value = resolved(given);
  if (value.kind === "unknown") return value.expression;
  if (deepMarksOf(value)?.isSensitive) return HIDDEN;
  if (sizeOf(value) > LARGEST_SHOWN_VALUE) return "(…)";
  if (isSequence(value)) return `[${value.items.map(display).join(", ")}]`;
  if (!isMapping(value)) return identityOf(value);
  const entries = sortedEntries(value).map(([key, item]) => `${key} = ${display(item)}`);
  return `{${entries.join(", ")}}`;
}

/** The causes of every unknown in these values, each once. */
export function causesOf(values: Iterable<Value>, found = new Map<string, Cause>()): Cause[] {
  for (const given of values) {
    const value = resolved(given);
    if (value.kind === "unknown") for (const cause of value.causes) found.set(`${cause.kind} ${cause.name}`, cause);
    else if (isSequence(value) && !value.isKnown) causesOf(value.items, found);
    else if (isMapping(value) && !value.isKnown) causesOf(value.entries.values(), found);
    if (found.size >= MOST_CAUSES) break;
  }
  return [...found.values()];
}

const newValueChecks = new WeakMap<object, boolean>();

/** Whether Terraform's own plan has an unknown in this value. */
export function holdsNewValue(value: Value): boolean {
  if (value.kind === "unknown") return value.isNew;
  if (!("isKnown" in value) || value.isKnown) return false;
  const content = isSequence(value) ? value.items : value.entries;
  return cached(newValueChecks, content, () => [...content.values()].some(holdsNewValue));
}
