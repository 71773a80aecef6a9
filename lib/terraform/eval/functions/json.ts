import type { Node } from "jsonc-parser";
import { jsoncParser } from "../../../io/lazy-modules";
import { parseJson } from "../../../io/json";
import { InputError } from "../../../support/input-error";
import { cannotTell, fail } from "../errors";
import { parseNumber } from "../numbers";
import { isMapping, isSequence, STRING } from "../types";
import { derived } from "../unknown";
import type { Value } from "../value";
import { deeplyResolved, isWhollyKnown, objectValue, sortedEntries, textOf, tupleValue, type Entry } from "../values";
import { fromPlain } from "../plain";
import { anything, CALLS_A_LIBRARY, fixed, text, type Functions } from "./define";

/** Go escapes these so that the JSON is safe inside HTML. */
const ESCAPED_FOR_HTML = /[<>&\u2028\u2029]/g;
const LONGEST_TEMPLATE = 10_000;

export function jsonFunctions(): Functions {
  return { jsondecode: fixed([text], decode, CALLS_A_LIBRARY), jsonencode: fixed([anything], encode) };
}

function encode(given: Value): Value | string {
  const value = deeplyResolved(given);
  if (isWhollyKnown(value)) return encodeJson(value);
  const unknown = derived({
    operation: "jsonencode",
    inputs: [value],
    show: ([input]) => `jsonencode(${input})`,
    type: STRING,
  });
  if (value.kind === "unknown" || unknown.marks?.isSensitive) return unknown;
  // With each unknown written as its template, the text still shows what an alarm's dimensions name.
  const template = encodeJson(value);
  return template.length > LONGEST_TEMPLATE ? unknown : { ...unknown, template };
}

export function encodeJson(value: Value): string {
  if (isSequence(value)) return `[${value.items.map(encodeJson).join()}]`;
  if (isMapping(value)) {
    const entries = sortedEntries(value).map(([key, item]) => `${quote(key)}:${encodeJson(item)}`);
    return `{${entries.join()}}`;
  }
  if (value.kind === "unknown") return JSON.stringify(value.template);
  if (value.kind === "string") return quote(value.value);
  return value.kind === "number" || value.kind === "bool" ? textOf(value) : "null";
}

function quote(value: string): string {
  const escape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(value).replace(ESCAPED_FOR_HTML, escape);
}

function decode(json: string): Value {
  try {
    if (parseJson("", json).length !== 1) fail("the text holds more than one JSON value");
  } catch (error) {
    if (error instanceof InputError)
      return /nested deeper/.test(error.message) ? cannotTell() : fail("the text is not valid JSON");
    throw error;
  }
  return valueOf(jsoncParser().parseTree(json), json);
}

/** Numbers are read from the text, since `JSON.parse` rounds long ones. */
function valueOf(node: Node | undefined, json: string): Value {
  const children = node?.children ?? [];
  if (node?.type === "number") return parseNumber(json.slice(node.offset, node.offset + node.length));
  if (node?.type === "array") return tupleValue(children.map((item) => valueOf(item, json)));
  if (node?.type !== "object") return fromPlain(node?.value);
  const entries = children.map(({ children: [key, item] = [] }): Entry => [
    String(key?.value).normalize(),
    valueOf(item, json),
  ]);
  const object = objectValue(entries);
  // What Terraform makes of a repeated key depends on its version and on the types of the values.
  return object.entries.size === entries.length ? object : cannotTell();
}
