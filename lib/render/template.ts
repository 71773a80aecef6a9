const OPENER = /([$%])\{/g;

/** Makes Terraform take the text as it is. */
export function escapeText(text: string): string {
  return text.includes("{") ? text.replace(OPENER, "$1$1{") : text;
}

export type TemplatePart = string | { readonly expression: string } | { readonly directive: string };

/** The index of the `}` or `"` that closes what was opened just before `start`, or -1. */
export function endOf(opened: "brace" | "string", text: string, start: number): number {
  const open = [opened];
  for (let index = start; index < text.length; index++) {
    const character = text[index];
    if (open.at(-1) === "string") {
      if (character === "\\") index++;
      else if (character === '"') open.pop();
      else if (text.startsWith("$${", index) || text.startsWith("%%{", index)) index += 2;
      else if (character === "{" && "$%".includes(text.charAt(index - 1))) open.push("brace");
    } else if (character === '"') open.push("string");
    else if (character === "{") open.push("brace");
    else if (character === "}") open.pop();
    if (open.length === 0) return index;
  }
  return -1;
}

/** Splits a string of Terraform JSON into its text, with escapes undone, and its `${…}` and `%{…}`. */
export function splitTemplate(template: string): TemplatePart[] {
  const parts: TemplatePart[] = [];
  const opener = /\$\$\{|%%\{|[$%]\{/g;
  let text = "";
  let position = 0;
  for (let match = opener.exec(template); match; match = opener.exec(template)) {
    text += template.slice(position, match.index);
    position = opener.lastIndex;
    if (match[0].length === 3) {
      text += match[0].slice(1);
      continue;
    }
    const end = endOf("brace", template, position);
    const inside = template.slice(position, end < 0 ? undefined : end);
    if (text) parts.push(text);
    parts.push(match[0] === "${" && end >= 0 ? { expression: inside } : { directive: inside });
    text = "";
    position = opener.lastIndex = end < 0 ? template.length : end + 1;
  }
  text += template.slice(position);
  return text ? [...parts, text] : parts;
}

/** A string of Terraform JSON as an expression in Terraform's own syntax. */
export function toExpression(template: string): string {
  const parts = splitTemplate(template);
  const [first] = parts;
  if (parts.length === 1 && typeof first === "object" && "expression" in first) return first.expression;
  const texts = parts.map((part) => {
    if (typeof part === "string") return escapeText(JSON.stringify(part).slice(1, -1));
    return "expression" in part ? `\${${part.expression}}` : `%{${part.directive}}`;
  });
  return `"${texts.join("")}"`;
}
