// How CDKTF hides a token in a string, a list or a number.
import type { IConstruct } from "constructs";
import type { Values } from "../../model/values";
import { escapeText } from "../../render/template";
import type { TokenEncoding } from "../../render/token-encoding";
import { DefaultTokenResolver, StringConcat, Tokenization } from "./framework";

/** A token inside a string. It is the one `${…}` in a user's text that is meant as an expression. */
const STRING_TOKEN = /(\$\{TfToken\[[\w:.-]+\]\})/;
/** A number token is a huge negative number, which in a string has this exponent. */
const NUMBER_TOKEN_EXPONENT = "e+289";

export function hasToken(text: string): boolean {
  return text.includes("{TfToken[");
}

/** Beside a token, CDKTF counts braces and misreads `$${`, so those characters are written as expressions. */
function escapeBesideToken(text: string): string {
  return text.replace(/[{}]|\$(?=[{}]|$)/g, (character) => `\${"\\u00${character.charCodeAt(0).toString(16)}"}`);
}

export function escapeAroundTokens(text: string): string {
  if (!text.includes("TfToken[")) return escapeText(text);
  const parts = text.split(STRING_TOKEN);
  return parts.map((part, index) => (index % 2 === 1 || parts.length === 1 ? part : escapeBesideToken(part))).join("");
}

export const CDKTF_TOKENS: TokenEncoding = {
  escape: escapeAroundTokens,
  isListToken: (list) => list.length === 1 && list.every((item) => item.startsWith("#") && hasToken(item)),
  isNumberToken: (value) => value < 0,
};

export function resolveTokens<T>(scope: IConstruct, value: T): T {
  return Tokenization.resolve(value, { scope, resolver: new DefaultTokenResolver(new StringConcat()) }) as T;
}

const NEEDS_CDKTF = Symbol("needs CDKTF");

function copyOfObject(object: Values): unknown {
  const copy: Values = {};
  let isEmpty = true;
  for (const key in object) {
    if (object[key] === undefined) continue;
    const item = copyOf(object[key]);
    if (item === NEEDS_CDKTF || hasToken(key) || key === "__proto__") return NEEDS_CDKTF;
    copy[key] = item;
    isEmpty = false;
  }
  // CDKTF drops an empty object in some places, and keeps it in others.
  return isEmpty ? NEEDS_CDKTF : copy;
}

function copyOf(value: unknown): unknown {
  if (typeof value === "string") return hasToken(value) || value.includes(NUMBER_TOKEN_EXPONENT) ? NEEDS_CDKTF : value;
  if (typeof value === "number") return value >= 0 ? value : NEEDS_CDKTF;
  if (typeof value === "boolean") return value;
  if (Array.isArray(value)) {
    const items = value.map(copyOf);
    return items.includes(NEEDS_CDKTF) ? NEEDS_CDKTF : items;
  }
  const isPlainObject =
    typeof value === "object" && value !== null && Object.getPrototypeOf(value) === Object.prototype;
  return isPlainObject ? copyOfObject(value as Values) : NEEDS_CDKTF;
}

/** The block as CDKTF would write it, or undefined if it may hold a token or anything else that CDKTF changes. */
export function copyIfTokenFree(body: Values): Values | undefined {
  const copy = copyOf(body);
  return copy === NEEDS_CDKTF ? undefined : (copy as Values);
}
