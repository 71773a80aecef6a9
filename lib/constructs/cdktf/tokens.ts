import type { IConstruct } from "constructs";
import { hasToken } from "../../render/template";
import { DefaultTokenResolver, StringConcat, Tokenization } from "./framework";

const resolver = new DefaultTokenResolver(new StringConcat());

export function resolveTokens<T>(scope: IConstruct, value: T): T {
  return Tokenization.resolve(value, { scope, resolver }) as T;
}

/** A number token is a huge negative number, which in a string has this exponent. */
const NUMBER_TOKEN = "e+289";

/** Whether resolving the value would leave it as it is. It errs towards "no". */
export function isTokenFree(value: unknown): boolean {
  if (typeof value === "string") return !hasToken(value) && !value.includes(NUMBER_TOKEN);
  if (typeof value === "number") return value >= 0;
  if (typeof value !== "object" || value === null) return typeof value !== "function";
  if (Array.isArray(value)) return value.every(isTokenFree);
  if (Object.getPrototypeOf(value) !== Object.prototype) return false;
  for (const key in value) if (hasToken(key) || !isTokenFree((value as never)[key])) return false;
  return true;
}
