// Reads Terraform JSON as plain data, for code that recognises or edits a document.
import { isRecord, own, type Values } from "../../model/values";

const COMMENT = "//";
const TOP_LEVEL = new Set(
  "resource data terraform provider check ephemeral action locals variable output module moved import removed".split(
    " ",
  ),
);

export function isTerraformJson(document: Values): boolean {
  const keys = Object.keys(document);
  const isBlock = (key: string): boolean =>
    key === COMMENT || (TOP_LEVEL.has(key) && typeof document[key] === "object");
  return keys.some((key) => key !== COMMENT && key !== "data") && keys.every(isBlock);
}

/** Terraform JSON writes any block as an object or as a list of objects. */
export function bodiesOf(value: unknown): Values[] {
  if (Array.isArray(value)) return value.filter(isRecord);
  return isRecord(value) ? [value] : [];
}

export function labelled(value: unknown): [string, unknown][] {
  return bodiesOf(value)
    .flatMap((body) => Object.entries(body))
    .filter(([label]) => label !== COMMENT);
}

export function lifecycleOf(body: Values): Values {
  return bodiesOf(body.lifecycle)[0] ?? {};
}

/** An address written as a string, which CDKTF may have wrapped in `${…}`. */
export function bareAddress(value: unknown): string {
  return typeof value === "string" ? value.replace(/^\$\{(.*)\}$/s, "$1").trim() : "";
}

/** The body of a `resource` block, by its address. */
export function resourceBodyIn(documents: readonly Values[], address: string): Values | undefined {
  const inside = (bodies: readonly Values[], key: string): Values[] =>
    bodies.flatMap((body) => bodiesOf(own(body, key)));
  return ["resource", ...address.split(".")].reduce(inside, documents)[0];
}
