import { splitTemplate } from "../terraform/syntax/parse";
import type { Located } from "../terraform/syntax/tree";

const OPENER = /([$%])\{/g;
const ESCAPED_OPENER = /([$%])\1\{/g;

/** Makes Terraform take the text as it is. */
export function escapeText(text: string): string {
  return text.includes("{") ? text.replace(OPENER, "$1$1{") : text;
}

/** The text that Terraform reads from what `escapeText` wrote. */
export function unescapeText(template: string): string {
  return template.replace(ESCAPED_OPENER, "$1{");
}

/** A string of Terraform JSON as an expression in Terraform's own syntax. */
export function toExpression(template: string): string {
  if (!template.includes("{")) return JSON.stringify(template);
  const tokens = splitTemplate("a string to write as HCL", template);
  const asWritten = ({ range }: Located): string => template.slice(range?.start, range?.end);
  const [first] = tokens;
  if (tokens.length === 1 && typeof first === "object" && first.directive.keyword === "$") {
    return asWritten(first.directive.expression);
  }
  const texts = tokens.map((token) =>
    typeof token === "string" ? escapeText(JSON.stringify(token).slice(1, -1)) : asWritten(token),
  );
  return `"${texts.join("")}"`;
}
