import { evaluateOrUnknown } from "../eval/evaluate";
import type { Scope } from "../eval/scope";
import { digest, identityOf } from "../eval/identity";
import type { Body } from "../syntax/tree";

/** These change neither what a data source finds nor what a resource or module is. */
const IRRELEVANT = ["//", "depends_on", "lifecycle", "provider", "providers", "provisioner", "connection", "timeouts"];

function partOf(body: Body, name: string, scope: Scope): string {
  const attribute = name === "dynamic" ? undefined : body.attribute(name);
  if (attribute) return identityOf(evaluateOrUnknown(attribute.expression, scope));
  return body
    .blocks(name, name === "dynamic" ? 1 : 0)
    .map((block) => fingerprintOf(block.body, scope))
    .join();
}

/** The same for two blocks only if their arguments have the same values. */
export function fingerprintOf(body: Body, scope: Scope, isIgnored?: (name: string) => boolean): string {
  const names = body.names().filter((name) => !IRRELEVANT.includes(name) && !isIgnored?.(name));
  return digest(
    names
      .toSorted()
      .map((name) => `${name}=${partOf(body, name, scope)}`)
      .join("\n"),
  );
}
