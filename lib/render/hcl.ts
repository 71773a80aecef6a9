import { isResourceType } from "../model/resource-types";
import { schemaOf, type Schema } from "../service/provider";
import { isRecord, recordOf, type Values } from "../model/values";
import type { TerraformDocument } from "./document";
import { toExpression } from "./template";

/** Arguments that Terraform reads as a reference or a type, not as a string. */
const BARE = new Set(["provider", "from", "to", "type", "ignore_changes", "replace_triggered_by"]);

function bareValue(value: unknown): string {
  return Array.isArray(value) ? `[${value.join(", ")}]` : String(value);
}

function definedEntries(body: object): [string, unknown][] {
  return Object.entries(body).filter(([, value]) => value !== undefined);
}

function hclKey(name: string): string {
  return name.includes("${") ? `(${toExpression(name)})` : toExpression(name);
}

/** A value of Terraform JSON as an expression in Terraform's own syntax. */
export function hclValue(value: unknown): string {
  if (typeof value === "string") return toExpression(value);
  if (Array.isArray(value)) return `[${value.map(hclValue).join(", ")}]`;
  if (!isRecord(value)) return JSON.stringify(value);
  const entries = definedEntries(value).map(([name, item]) => `${hclKey(name)} = ${hclValue(item)}`);
  return `{ ${entries.join(", ")} }`;
}

export function hclBlock(header: string, body: Values, schema: Schema = {}): string {
  const lines = definedEntries(body).flatMap(([name, value]) => {
    const argument = schema[name];
    if (argument?.type === "block") return [value].flat().map((each) => hclBlock(name, recordOf(each), argument.of));
    if (name === "lifecycle" || name === "precondition") return hclBlock(name, recordOf(value));
    return `${name} = ${BARE.has(name) ? bareValue(value) : hclValue(value)}`;
  });
  const indented = lines.map((line) => `${line.replace(/^/gm, "  ")}\n`);
  return `${header} {\n${indented.join("")}}`;
}

/** The blocks of a document other than `terraform` and `provider`. */
export function hclDocument(document: TerraformDocument): string {
  const labelled = (header: string, bodies: Record<string, Values> = {}, schema?: Schema): string[] =>
    Object.entries(bodies).map(([name, body]) => hclBlock(`${header} "${name}"`, body, schema));
  return [
    ...labelled("variable", document.variable),
    ...(document.locals ? [hclBlock("locals", document.locals)] : []),
    ...Object.entries(document.resource).flatMap(([type, bodies]) =>
      labelled(`resource "${type}"`, bodies, isResourceType(type) ? schemaOf(type) : {}),
    ),
    ...labelled("output", document.output),
    ...(document.moved ?? []).map((body) => hclBlock("moved", body)),
    ...(document.import ?? []).map((body) => hclBlock("import", body)),
  ]
    .map((block) => `\n${block}\n`)
    .join("");
}
