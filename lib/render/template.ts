import { splitTemplate } from "../terraform/syntax/parse";
import type { Located } from "../terraform/syntax/tree";

const OPENER = /([$%])\{/g;
const ESCAPED_OPENER = /([$%])\1\{/g;
const HCL_BY_JSON_ESCAPE: Readonly<Record<string, string>> = { "\\b": "\\u0008", "\\f": "\\u000c" };

/** Makes Terraform take the text as it is. */
export function escapeText(text: string): string {
  return text.includes("{") ? text.replace(OPENER, "$1$1{") : text;
}

/** The text that Terraform reads from what `escapeText` wrote. */
export function unescapeText(template: string): string {
  return template.replace(ESCAPED_OPENER, "$1{");
}

/** HCL has the escapes of JSON, except for those of a backspace and a form feed. */
function quoted(text: string): string {
  return JSON.stringify(text).replace(/\\./g, (escape) => HCL_BY_JSON_ESCAPE[escape] ?? escape);
}

/** A string of Terraform JSON as an expression in Terraform's own syntax. */
export function toExpression(template: string): string {
  if (!template.includes("{")) return quoted(template);
  const tokens = splitTemplate("a string to write as HCL", template);
  const asWritten = ({ range }: Located): string => template.slice(range?.start, range?.end);
  const [first] = tokens;
  if (tokens.length === 1 && typeof first === "object" && first.directive.keyword === "$") {
    return asWritten(first.directive.expression);
  }
  const texts = tokens.map((token) =>
    typeof token === "string" ? escapeText(quoted(token).slice(1, -1)) : asWritten(token),
  );
  return `"${texts.join("")}"`;
}
