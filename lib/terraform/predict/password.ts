import { PASSWORD } from "../../model/resource";
import { unknown } from "../../model/unknown";
import { withoutParentheses } from "../config/bodies";
import type { Configuration } from "../config/configuration";
import { isSuppliedValue } from "../config/variable-inputs";
import type { UnknownValue, Value } from "../eval/value";
import type { Expression } from "../syntax/tree";
import { variableOf } from "./variables";

const SAFE = unknown("${…}", "");

function exposureOfUnknown({ causes }: UnknownValue, { root }: Configuration): unknown {
  const names = causes.filter(({ kind }) => kind === "variable").map(({ name }) => name.slice("var.".length));
  const variables = names.flatMap((name) => root.module.variables.get(name) ?? []).map(variableOf);
  if (variables.some((variable) => variable.default?.kind === "string" && variable.default.value))
    return PASSWORD.literal;
  return variables.length > 0 && !variables.some(({ isSensitive }) => isSensitive) ? PASSWORD.exposedVariable : SAFE;
}

/** What a resource keeps in place of its password: how the password gives itself away, if it does. */
export function exposureOf(password: Value | undefined, configuration: Configuration): unknown {
  if (password === undefined || password.kind === "null") return undefined;
  if (password.kind === "unknown") return exposureOfUnknown(password, configuration);
  const { defaults, written, isSensitive } = password.marks ?? {};
  const kind = withoutParentheses(written as Expression | undefined)?.kind;
  // A function such as `file` or `jsondecode` may well fetch it from a safe place.
  if (kind === "call") return SAFE;
  const mayBeSupplied = kind === "template" ? Boolean(configuration.values?.size) : isSuppliedValue(written);
  if (defaults?.length || !mayBeSupplied) return PASSWORD.literal;
  return isSensitive ? SAFE : PASSWORD.exposedVariable;
}
