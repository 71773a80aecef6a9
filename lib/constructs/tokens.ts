import type { IConstruct } from "constructs";
import { DefaultTokenResolver, StringConcat, Tokenization } from "./framework";

const resolver = new DefaultTokenResolver(new StringConcat());

export function resolveTokens<T>(scope: IConstruct, value: T): T {
  return Tokenization.resolve(value, { scope, resolver }) as T;
}
