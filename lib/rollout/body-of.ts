import type { Schema } from "../service/provider";
import { isUnknown } from "../model/unknown";
import { isRecord, isZero, recordsOf, type Values } from "../model/values";
import { escapeText } from "../render/template";

/** A value as Terraform JSON writes it. */
export function jsonOf(value: unknown): unknown {
  if (typeof value === "string") return escapeText(value);
  if (isUnknown(value)) return value.template;
  if (Array.isArray(value)) return value.map(jsonOf);
  return isRecord(value)
    ? Object.fromEntries(Object.entries(value).map(([key, item]) => [escapeText(key), jsonOf(item)]))
    : value;
}

/** The resource block that would leave these deployed values as they are. */
export function bodyOf(values: Values, schema: Schema): Values {
  const entries = Object.entries(schema).flatMap(([name, argument]): [string, unknown][] => {
    const value = values[name];
    // A count of 0 is a choice, and is the one zero that a rule tells from an omission.
    if ((isZero(value) && !(name === "max_retry_times" && value === 0)) || name === "timeouts") return [];
    if (argument.type !== "block") return argument.computed ? [] : [[name, jsonOf(value)]];
    const blocks = recordsOf(value).map((inner) => bodyOf(inner, argument.of));
    return blocks.some((block) => !isZero(block)) || argument.required ? [[name, blocks]] : [];
  });
  return Object.fromEntries(entries);
}
