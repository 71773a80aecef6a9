import type { Document, MappingNode, Node, ScalarNode } from "js-yaml";
import { yaml } from "../../../io/lazy-modules";
import { LIMITS } from "../../../io/limits";
import { cannotTell, fail } from "../errors";
import { digest } from "../identity";
import { parseNumber, wholeNumber } from "../numbers";
import { isMapping, isSequence } from "../types";
import { unknownValue } from "../unknown";
import type { Value } from "../value";
import {
  boolValue,
  nullValue,
  objectValue,
  sortedEntries,
  stringValue,
  textOf,
  tupleValue,
  type Entry,
} from "../values";
import {
  CALLS_A_LIBRARY,
  fixed,
  GIVES_STRING,
  mapping,
  text,
  whollyKnown,
  type CallContext,
  type Functions,
} from "./define";

// Terraform reads plain scalars by rules of its own, between those of YAML 1.1 and 1.2.
const TRUE = /^(?:[yY]|[yY]es|YES|[tT]rue|TRUE|[oO]n|ON)$/;
const FALSE = /^(?:[nN]|[nN]o|NO|[fF]alse|FALSE|[oO]ff|OFF)$/;
const NULL = /^(?:|~|[nN]ull|NULL)$/;
const DECIMAL = /^[-+]?(?:\.\d+|\d+(?:\.\d*)?)(?:[eE][-+]?\d+)?$/;
const OCTAL_OR_HEXADECIMAL = /^0(?:o[0-7]{1,20}|x[\da-fA-F]{1,15})$/;
/** Dates, infinity, and numbers in forms that its versions read differently. */
const UNCERTAIN =
  /^(?:\d{4}-\d\d?-\d\d?(?:[Tt ]+\d.*)?|[-+]?\.(?:inf|nan)|[-+]?0[box][\da-f_]+|[-+.\d][\d.]*_[\d_.]*|\.\d+p[-+]?\d+)$/i;
/** Terraform writes such a string on one line, with only quotes and backslashes escaped. */
const PLAINLY_QUOTED = /^[ -~\u00a1-\u2027\u202a-\ud7ff]*$/;
const LINE_WIDTH = 80;
const LONGEST_KEY = 100;

export function yamlFunctions(): Functions {
  return { yamldecode: fixed([text], decode, CALLS_A_LIBRARY), yamlencode: fixed([whollyKnown], encode, GIVES_STRING) };
}

function decode(source: string, { evaluation }: CallContext): Value {
  const anchors = new Map<string, Value>();

  const valueOf = (node: Node): Value => {
    if (node.kind === "alias") return anchors.get(node.anchor) ?? fail("an alias has no anchor before it");
    if (node.tagged) cannotTell();
    const value = contentOf(node);
    if (node.anchor !== undefined) anchors.set(node.anchor, value);
    return value;
  };
  const contentOf = (node: Exclude<Node, { kind: "alias" }>): Value => {
    if (node.kind === "scalar") return scalarOf(node);
    return node.kind === "sequence" ? tupleValue(node.items.map(valueOf)) : objectValue(node.items.flatMap(entriesOf));
  };
  const entriesOf = ({ key, value }: MappingNode["items"][number]): Entry[] => {
    if (key.kind !== "scalar") return fail("a key must be a string");
    if (key.value !== "<<") return [[text(valueOf(key)), valueOf(value)]];
    const merged = valueOf(value);
    const entries = (isSequence(merged) ? merged.items : [merged]).flatMap((each) => [...mapping(each).entries]);
    evaluation.spend(entries.length);
    return entries;
  };

  const [document, second] = documentsOf(source);
  if (second) fail("the text holds more than one YAML document");
  return valueOf(document?.contents ?? cannotTell());
}

function documentsOf(source: string): Document[] {
  const { eventsToAst, parseEvents, FAILSAFE_SCHEMA, YAMLException } = yaml();
  try {
    return eventsToAst(parseEvents(source, { maxDepth: LIMITS.nesting }), { source, schema: FAILSAFE_SCHEMA });
  } catch (error) {
    // Terraform's parser accepts some text that this one refuses.
    if (error instanceof YAMLException) cannotTell();
    throw error;
  }
}

function scalarOf({ value, style }: ScalarNode): Value {
  const { SINGLE_QUOTED, DOUBLE_QUOTED } = yaml().SCALAR_STYLE;
  if (style === SINGLE_QUOTED || style === DOUBLE_QUOTED) return stringValue(value);
  if (TRUE.test(value) || FALSE.test(value)) return boolValue(TRUE.test(value));
  if (NULL.test(value)) return nullValue();
  if (DECIMAL.test(value)) return parseNumber(value);
  if (OCTAL_OR_HEXADECIMAL.test(value)) return wholeNumber(BigInt(value));
  return UNCERTAIN.test(value) ? uncertainScalar(value) : stringValue(value);
}

/** One date in a file must not make the rest of it unknown. */
function uncertainScalar(value: string): Value {
  const identity = digest(`yamldecode ${value}`);
  return unknownValue(`yamldecode(…) #${identity.slice(0, 6)}`, { kind: "function", name: "yamldecode" }, { identity });
}

/** A library would quote and fold in its own way, and the text has to be Terraform's to the byte. */
function encode(value: Value): string {
  const lines = linesOf(value);
  if (lines.some(mayBeFolded)) cannotTell();
  const isUnquoted = value.kind === "number" || value.kind === "bool" || value.kind === "null";
  return `${lines.join("\n")}\n${isUnquoted ? "...\n" : ""}`;
}

/** Terraform breaks a long line at a space inside its quoted value. */
function mayBeFolded(line: string): boolean {
  const afterKey = line.replace(/^[- ]*"[^" ]*": /, "");
  return line.length > LINE_WIDTH && /"[^"]* /.test(afterKey);
}

function linesOf(value: Value): string[] {
  if (isSequence(value)) {
    if (value.items.length === 0) return ["[]"];
    return value.items.flatMap((item) => linesOf(item).map((line, index) => (index === 0 ? "- " : "  ") + line));
  }
  if (isMapping(value)) return value.entries.size === 0 ? ["{}"] : sortedEntries(value).flatMap(linesOfEntry);
  if (value.kind === "string") return [quote(value.value)];
  return [value.kind === "number" || value.kind === "bool" ? textOf(value) : "null"];
}

function linesOfEntry([key, value]: Entry): string[] {
  if (Buffer.byteLength(key) > LONGEST_KEY) cannotTell();
  const lines = linesOf(value);
  if (isSequence(value) && value.items.length > 0) return [`${quote(key)}:`, ...lines];
  if (isMapping(value) && value.entries.size > 0) return [`${quote(key)}:`, ...lines.map((line) => `  ${line}`)];
  return [`${quote(key)}: ${lines.join("")}`];
}

function quote(value: string): string {
  return PLAINLY_QUOTED.test(value) ? JSON.stringify(value) : cannotTell();
}
