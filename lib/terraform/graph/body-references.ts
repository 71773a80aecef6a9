import { jsonBody } from "../syntax/json";
import { referencesOf } from "../syntax/references";
import type { Attribute, Body, Reference } from "../syntax/tree";

/** Arguments whose items are addresses, which JSON writes without `${}`. */
const ADDRESS_LISTS = ["depends_on", "replace_triggered_by"];
/** Arguments that hold names, and not references. */
const NOT_REFERENCES = ["//", "provider", "providers", "ignore_changes", "iterator"];
const LABELLED_BLOCKS = ["dynamic", "provisioner"];

export function referencesOfAttribute(attribute: Attribute | undefined): Reference[] {
  if (!attribute) return [];
  return referencesOf(ADDRESS_LISTS.includes(attribute.name) ? attribute.bareExpression : attribute.expression);
}

/** What the argument, or the nested blocks, of that name refer to. */
export function referencesUnder(body: Body, name: string): Reference[] {
  if (NOT_REFERENCES.includes(name)) return [];
  const isLabelled = LABELLED_BLOCKS.includes(name);
  const attribute = isLabelled || name === "lifecycle" ? undefined : body.attribute(name);
  if (attribute) return referencesOfAttribute(attribute);
  return body.blocks(name, isLabelled ? 1 : 0).flatMap((block) => referencesInBody(block.body));
}

export function referencesInBody(body: Body): Reference[] {
  return body.names().flatMap((name) => referencesUnder(body, name));
}

/** What a value in Terraform JSON refers to, such as `var.name` or `type.name`, with no keys or attributes. */
export function referencesInJson(value: unknown): string[] {
  const references = referencesOfAttribute(jsonBody("", { value }).attribute("value"));
  return references.map((reference) => reference.slice(0, reference[0] === "data" ? 3 : 2).join("."));
}
