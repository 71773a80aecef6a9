import type { Call, Expression } from "../syntax/tree";
import { convert } from "./convert";
import { fail } from "./errors";
import { evaluate } from "./evaluate";
import { EMPTY_SCOPE } from "./scope";
import { ANY, BOOL, NUMBER, STRING } from "./types";
import type { Type, Value } from "./value";

const KEYWORDS = new Map<string, Type>([
  ["any", ANY],
  ["string", STRING],
  ["number", NUMBER],
  ["bool", BOOL],
  ["list", { kind: "list", item: ANY }],
  ["map", { kind: "map", item: ANY }],
]);

/** Reads a variable's `type`. Throws an `EvaluationError`. */
export function typeConstraintOf(expression: Expression): Type {
  if (expression.kind === "parentheses") return typeConstraintOf(expression.inner);
  if (expression.kind === "variable") return KEYWORDS.get(expression.name) ?? notAType();
  if (expression.kind !== "call") return notAType();
  const {
    name,
    arguments: [argument, extra],
  } = expression;
  if (!argument || extra) return notAType();
  if (name === "list" || name === "set" || name === "map") return { kind: name, item: typeConstraintOf(argument) };
  if (name === "tuple" && argument.kind === "tuple") return { kind: name, items: argument.items.map(typeConstraintOf) };
  if (name !== "object" || argument.kind !== "object") return notAType();
  const attributes = new Map<string, Type>();
  const optional = new Map<string, Value | undefined>();
  for (const { key, value } of argument.entries) {
    const attribute = key.kind === "literal" ? String(key.value) : notAType();
    const isOptional = value.kind === "call" && value.name === "optional";
    const [type, fallback] = isOptional ? optionalOf(value) : [typeConstraintOf(value)];
    attributes.set(attribute, type);
    if (isOptional) optional.set(attribute, fallback);
  }
  return { kind: "object", attributes, optional: optional.size > 0 ? optional : undefined };
}

function optionalOf({ arguments: [typeExpression, fallback] }: Call): [Type, Value | undefined] {
  const type = typeConstraintOf(typeExpression ?? notAType());
  return [type, fallback && convert(evaluate(fallback, EMPTY_SCOPE), type)];
}

function notAType(): never {
  return fail("a type is required, such as string or list(string)");
}
