// Terraform for help messages, in HCL or in JSON, written for the module in which it will be pasted.
import { moduleOf, terraformString } from "../../model/address";
import type { Subject } from "../../model/topology";

export type Syntax = "hcl" | "json";

export class Expression {
  constructor(readonly source: string) {}
}

export class NestedBlock {
  constructor(readonly body: Body) {}
}

type Value = string | number | boolean | null | Expression | readonly (string | Expression)[];

export type Body = Readonly<Record<string, Value | NestedBlock>>;

function valueText(syntax: Syntax, value: Value): string {
  if (value instanceof Expression) return syntax === "hcl" ? value.source : JSON.stringify(`\${${value.source}}`);
  if (typeof value === "string") return terraformString(value);
  if (typeof value !== "object" || value === null) return String(value);
  return `[${value.map((item) => valueText(syntax, item)).join(", ")}]`;
}

function braced(syntax: Syntax, head: string, body: Body): string[] {
  const lines = argumentLines(syntax, body).map((line) => line && `  ${line}`);
  if (syntax === "hcl") return [`${head} {`, ...lines, "}"];
  return [`"${head}": {`, ...lines.join("\n").replace(/,$/, "").split("\n"), "},"];
}

/** As `terraform fmt` writes them: the `=` of the arguments line up, and nested blocks come last. */
function hclLines(body: Body): string[] {
  let width = 0;
  for (const name in body) if (!(body[name] instanceof NestedBlock)) width = Math.max(width, name.length);
  const lines: string[] = [];
  const blocks: string[] = [];
  for (const name in body) {
    const value = body[name] ?? null;
    if (value instanceof NestedBlock) blocks.push("", ...braced("hcl", name, value.body));
    else lines.push(`${name.padEnd(width)} = ${valueText("hcl", value)}`);
  }
  return lines.concat(blocks);
}

/** Each ends in a comma, so that it can be pasted in front of what is there. */
function jsonLines(body: Body): string[] {
  return Object.entries(body).flatMap(([name, value]) =>
    value instanceof NestedBlock ? braced("json", name, value.body) : `"${name}": ${valueText("json", value)},`,
  );
}

export function argumentLines(syntax: Syntax, body: Body): string[] {
  return syntax === "hcl" ? hclLines(body) : jsonLines(body);
}

/** A name for a new resource that is valid in Terraform. */
export function resourceNameFor(words: string): string {
  return words
    .toLowerCase()
    .replace(/\W+/g, "_")
    .replace(/^(?=\d)/, "_");
}

export function resourceLines(syntax: Syntax, type: string, name: string, body: Body): string[] {
  if (syntax === "hcl") return braced(syntax, `resource "${type}" "${name}"`, body);
  return [`# under "resource" and "${type}":`, ...braced(syntax, name, body)];
}

/** The address of a resource as it is written in the module of another. Undefined when that module cannot name it. */
export function addressSeenFrom(place: Subject, { resource }: Subject): string | undefined {
  if (!resource || resource.stack !== place.stack) return undefined;
  const module = moduleOf(resource.address);
  return module === moduleOf(place.address) ? resource.address.slice(module.length) : undefined;
}

export function referenceFrom(place: Subject, subject: Subject, attribute: string): Expression | undefined {
  const address = addressSeenFrom(place, subject);
  return address === undefined ? undefined : new Expression(`${address}.${attribute}`);
}

/** The `instance_id` for a new resource beside this one. Undefined when only that resource's own block shows it. */
export function instanceIdBeside(member: Subject): Expression | string | undefined {
  const { instance } = member;
  if (!instance) return undefined;
  return (
    referenceFrom(member, instance, "id") ?? (instance.resource || moduleOf(member.address) ? undefined : instance.id)
  );
}
