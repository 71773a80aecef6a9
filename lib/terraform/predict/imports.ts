import { addressOf, statedExpression } from "../config/bodies";
import { evaluateOrUnknown } from "../eval/evaluate";
import type { Scope } from "../eval/scope";
import type { Value } from "../eval/value";
import type { Body, Expression } from "../syntax/tree";
import { expandForEach } from "./expansion";

/** Gives the id to import, which is evaluated only when it is needed. */
export type ImportId = () => Value | undefined;

function scopesOf(body: Body, root: Scope): Scope[] {
  const forEach = statedExpression(body.attribute("for_each"));
  if (!forEach) return [root];
  return expandForEach("import", evaluateOrUnknown(forEach, root), root, true).repetitions.map(({ scope }) => scope);
}

/** The `import` blocks of a root module, by the address that they import to. */
export function readImports(blocks: readonly Body[], root: Scope): Map<string, ImportId> {
  const imports = new Map<string, ImportId>();
  for (const body of blocks) {
    for (const scope of scopesOf(body, root)) {
      const readKey = (key: Expression): string | number | undefined => {
        const value = evaluateOrUnknown(key, scope);
        return value.kind === "string" || value.kind === "number" ? value.value : undefined;
      };
      const address = addressOf(body.attribute("to")?.bareExpression, readKey);
      const id = (body.attribute("id") ?? body.attribute("identity"))?.expression;
      if (address) imports.set(address, () => id && evaluateOrUnknown(id, scope));
    }
  }
  return imports;
}
