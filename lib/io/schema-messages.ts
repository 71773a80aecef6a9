import type { ErrorObject } from "ajv";
import { isRecord, recordOf } from "../model/values";
import { didYouMean, figure, joined, quote } from "../support/words";
import type { Mistake, Path } from "./mistake";
import { isPrivate } from "./yaml";

export interface JsonSchema {
  readonly type?: string | readonly string[];
  readonly enum?: readonly unknown[];
  readonly const?: unknown;
  readonly minimum?: number;
  readonly maximum?: number;
  readonly pattern?: string;
  readonly minItems?: number;
  readonly maxProperties?: number;
  readonly description?: string;
  readonly properties?: Readonly<Record<string, JsonSchema>>;
}

const TYPE_WORDS: Readonly<Record<string, string>> = {
  string: "text",
  integer: "a whole number",
  number: "a number",
  boolean: "true or false",
  array: "a list",
  object: "a mapping",
};

export function pathOf({ instancePath }: ErrorObject): string[] {
  return instancePath
    .split("/")
    .slice(1)
    .map((step) => step.replaceAll("~1", "/").replaceAll("~0", "~"));
}

export function typesOf(schema: JsonSchema): string[] {
  return [schema.type ?? []].flat();
}

export function keysOf(schema: JsonSchema): string[] {
  return Object.keys(schema.properties ?? {}).filter((key) => key !== "$schema");
}

function rangeOf({ minimum, maximum }: JsonSchema): string {
  if (minimum === undefined) return "";
  return maximum === undefined ? ` of ${figure(minimum)} or more` : ` from ${figure(minimum)} to ${figure(maximum)}`;
}

export function allowedBy(schema: JsonSchema): string {
  const values = schema.enum ?? (schema.const === undefined ? undefined : [schema.const]);
  if (values) return joined(values.map(shown), "or");
  if (schema.maxProperties) return `a mapping with one key, ${joined(keysOf(schema), "or")}`;
  if (schema.minItems) return "a list that is not empty";
  if (schema.pattern)
    return schema.pattern === "\\S" ? "text that is not blank" : `text that matches ${schema.pattern}`;
  const words = typesOf(schema).map((type) => {
    if (type === "object" && schema.properties?.variable) return "{ variable: NAME }";
    if (type === "boolean" && schema.minimum !== undefined) return "false";
    return (TYPE_WORDS[type] ?? type) + (["number", "integer"].includes(type) ? rangeOf(schema) : "");
  });
  return joined(words, "or");
}

function shown(value: unknown): string {
  if (Array.isArray(value)) return value.length === 0 ? "an empty list" : "a list";
  if (isRecord(value)) return Object.keys(value).length === 0 ? "an empty mapping" : "a mapping";
  if (value === null || value === undefined) return "empty";
  if (typeof value === "function") return "a function";
  return typeof value === "string" ? quote(value) : JSON.stringify(value);
}

function nameAt(path: Path): string {
  const last = String(path.at(-1) ?? "the document");
  return /^\d+$/.test(last) && path.length > 1 ? `${path.at(-2)}[${last}]` : last;
}

/** An Ajv error as a sentence with the value found and the values allowed. It needs Ajv's `verbose` errors. */
export function mistakeOf(error: ErrorObject): Mistake {
  const path = pathOf(error);
  const schema = recordOf(error.parentSchema) as JsonSchema;
  if (error.keyword === "additionalProperties") {
    const key = String(error.params.additionalProperty);
    const suggestion = didYouMean(key, keysOf(schema));
    // In a flow mapping, a password with a comma in it is read as a further key.
    const name = isPrivate(path) && !suggestion ? "this" : quote(key);
    return {
      path: [...path, key],
      message: `${name} is not a key that is allowed here`,
      help: `${suggestion}the keys here are ${joined(keysOf(schema))}`,
    };
  }
  if (error.keyword === "required") {
    const key = String(error.params.missingProperty);
    const description = schema.properties?.[key]?.description;
    return { path, message: `${key} is missing`, help: `add ${key}${description ? `. ${description}` : ""}` };
  }
  if (path.at(-1) === "password") {
    const help = "take it from a sensitive variable: password: { variable: NAME }";
    return { path, message: "the password is written out, so everyone who can read this file has it", help };
  }
  const found = isPrivate(path) && error.keyword === "type" ? "of the wrong type" : shown(error.data);
  const suggestion = typeof error.data === "string" ? didYouMean(error.data, (schema.enum ?? []).map(String)) : "";
  const needsQuotes = typesOf(schema).includes("string") && ["number", "boolean"].includes(typeof error.data);
  const advice = `${suggestion}${schema.description ?? "change it to a value that is allowed"}`;
  const message = `${nameAt(path)} is ${found}, but must be ${allowedBy(schema)}`;
  return { path, message, help: needsQuotes && !schema.enum ? "put it in quotes" : advice };
}
