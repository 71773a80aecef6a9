import type { Json } from "./module-writer";

/** How many labels each kind of top-level block has, and the file that it goes in. Others have none. */
const TOP_LEVEL: Record<string, [labels: number, file: string]> = {
  terraform: [0, "versions.tf"],
  provider: [1, "versions.tf"],
  variable: [1, "variables.tf"],
  output: [1, "outputs.tf"],
  resource: [2, "main.tf"],
  module: [1, "main.tf"],
  moved: [0, "moved.tf"],
  removed: [0, "moved.tf"],
};

const NESTED_BLOCK = /^(required_providers|lifecycle|consume_retry_policy|vswitches|\w+_info)$/;
/** Arguments that JSON writes as strings and HCL without quotes. */
const UNQUOTED = ["depends_on", "ignore_changes", "replace_triggered_by", "from", "to", "type"];

/** The module that this Terraform JSON describes, as HCL files by name. */
export function hclFiles(module: Json, hasDynamicBlocks: boolean): Record<string, string> {
  const files: Record<string, string> = {};
  for (const [kind, content] of Object.entries(module)) {
    const [labels, file] = TOP_LEVEL[kind] ?? [0, "main.tf"];
    files[file] = (files[file] ?? "") + blocks(kind, labels, content).join("\n") + "\n";
  }
  return files;

  function blocks(header: string, labels: number, content: Json): string[] {
    if (labels === 0) return [content].flat().flatMap((body) => block(header, Object.entries(body).flatMap(item)));
    return Object.entries(content).flatMap(([label, inner]) => blocks(`${header} "${label}"`, labels - 1, inner));
  }

  function item([name, value]: [string, unknown]): string[] {
    if (name === "consume_retry_policy" && hasDynamicBlocks) return dynamicBlock(name, value as Json);
    if (NESTED_BLOCK.test(name)) return blocks(name, 0, value as Json);
    if (!UNQUOTED.includes(name)) return [`${name} = ${expression(value)}`];
    return [`${name} = ${Array.isArray(value) ? `[${value.join(", ")}]` : value}`];
  }
}

function block(header: string, lines: string[]): string[] {
  return [`${header} {`, ...lines.map((line) => `  ${line}`), "}"];
}

function dynamicBlock(name: string, body: Json): string[] {
  const content = Object.keys(body).map((key) => `${key} = ${name}.value.${key}`);
  return block(`dynamic "${name}"`, [`for_each = [${expression(body)}]`, ...block("content", content)]);
}

function expression(value: unknown): string {
  if (typeof value === "string" && value.startsWith("${")) return value.slice(2, -1);
  if (value === null || typeof value !== "object") return JSON.stringify(value);
  const entries = Object.entries(value).map(([key, inner]) => `${key} = ${expression(inner)}`);
  return entries.length === 0 ? "{}" : `{ ${entries.join(", ")} }`;
}
