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
  const lines = argumentLines(syntax, body).map((line) => `  ${line}`);
  if (syntax === "hcl") return [`${head} {`, ...lines, "}"];
  return [`"${head}": {`, ...lines.join("\n").replace(/,$/, "").split("\n"), "},"];
}

/** Each line of JSON ends in a comma, so that it can be pasted in front of what is there. */
export function argumentLines(syntax: Syntax, body: Body): string[] {
  const lines: string[] = [];
  for (const [name, value] of Object.entries(body)) {
    if (value instanceof NestedBlock) lines.push(...braced(syntax, name, value.body));
    else if (syntax === "hcl") lines.push(`${name} = ${valueText(syntax, value)}`);
    else lines.push(`"${name}": ${valueText(syntax, value)},`);
  }
  return lines;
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
