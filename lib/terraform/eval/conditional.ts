import type { Conditional, Expression, Operation } from "../syntax/tree";
import { convert } from "./convert";
import { attempt, EvaluationError, fail } from "./errors";
import type { Evaluation } from "./evaluation";
import { identityOf } from "./identity";
import { STEPS_PER_CONVERTED_VALUE } from "./limits";
import { joinMarks, marked, marksFrom, withMarks } from "./marks";
import { applyOperator, decides, required, resultTypeOf } from "./operators";
import type { Scope } from "./scope";
import { ANY, BOOL, containsAny, isPrimitive, NUMBER, STRING, typeOf } from "./types";
import { unify } from "./unify";
import { derived } from "./unknown";
import type { Type, Value } from "./value";
import { isWhollyKnown, sizeOf, textOf } from "./values";

export function evaluateConditional(node: Conditional, scope: Scope, evaluation: Evaluation): Value {
  const condition = required(evaluation.value(node.condition, scope), BOOL);
  if (condition.kind !== "bool") {
    return eitherOf(
      condition,
      evaluation.valueOrUnknown(node.whenTrue, scope),
      evaluation.valueOrUnknown(node.whenFalse, scope),
    );
  }
  const [chosen, other] = condition.value ? [node.whenTrue, node.whenFalse] : [node.whenFalse, node.whenTrue];
  const value = evaluation.value(chosen, scope);
  // The other result can only change the type, and a resource or module keeps its own.
  const type = value.kind === "lazy" ? ANY : resultType(value, other, scope, evaluation);
  return marked(convert(value, type), joinMarks(condition.marks));
}

function resultType(value: Value, otherNode: Expression, scope: Scope, evaluation: Evaluation): Type {
  const { result, mayFail } = evaluation.trial(otherNode, scope);
  const hasFailed = result instanceof EvaluationError;
  const other = hasFailed ? typeDespiteError(otherNode, scope, evaluation) : typeOf(result);
  const own = typeOf(value);
  // With a type that is not known here, the other result may yet make Terraform fail.
  if (!hasFailed && result.kind === "unknown" && other.kind === "any") evaluation.noteMayFail();
  if (other.kind === "any") return ANY;
  if (own.kind === "any") return value.kind === "null" ? other : ANY;
  if (own === other) return ANY;
  evaluation.spend((sizeOf(value) + (hasFailed ? 0 : sizeOf(result))) * STEPS_PER_CONVERTED_VALUE);
  const type = unify([own, other]);
  if (type) return type;
  const isOpen = [own, other].some((each) => "item" in each && each.item.kind === "any");
  if (!isOpen && !mayFail && isWhollyKnown(value) && (hasFailed || isWhollyKnown(result))) {
    fail("the two results must have the same type");
  }
  evaluation.noteMayFail();
  return ANY;
}

/** Terraform ignores an error in the result that is not chosen, but still uses what it knows of its type. */
function typeDespiteError(node: Expression, scope: Scope, evaluation: Evaluation): Type {
  const typeOfPart = (part: Expression): Type => {
    const { result } = evaluation.trial(part, scope);
    return result instanceof EvaluationError ? typeDespiteError(part, scope, evaluation) : typeOf(result);
  };
  switch (node.kind) {
    case "parentheses":
      return typeDespiteError(node.inner, scope, evaluation);
    case "template":
      return STRING;
    case "unary":
      return node.operator === "!" ? BOOL : NUMBER;
    case "operation":
      return resultTypeOf(node.rest[0]?.operator ?? "==");
    case "conditional": {
      const types = [node.whenTrue, node.whenFalse].map(typeOfPart);
      return types.some(({ kind }) => kind === "any") ? ANY : (unify(types) ?? ANY);
    }
    case "tuple":
      return { kind: "tuple", items: node.items.map(typeOfPart) };
    case "object": {
      const attributes = new Map<string, Type>();
      for (const { key, value } of node.entries) {
        const name = evaluation.trial(key, scope).result;
        if (name instanceof EvaluationError || !isPrimitive(name)) return ANY;
        attributes.set(textOf(name), typeOfPart(value));
      }
      return { kind: "object", attributes };
    }
    default:
      return ANY;
  }
}

/** The result of a choice whose condition is unknown. */
export function eitherOf(condition: Value, whenTrue: Value, whenFalse: Value): Value {
  const inputs = [condition, whenTrue, whenFalse];
  const types = [typeOf(whenTrue), typeOf(whenFalse)];
  const type = types.some(containsAny) ? ANY : (unify(types) ?? ANY);
  if (isWhollyKnown(whenTrue) && identityOf(whenTrue) === identityOf(whenFalse)) {
    return withMarks(convert(whenTrue, type), marksFrom(inputs));
  }
  return derived({ operation: "?", inputs, show: ([test, yes, no]) => `(${test} ? ${yes} : ${no})`, type });
}

export function evaluateOperation({ first, rest }: Operation, scope: Scope, evaluation: Evaluation): Value {
  const operator = rest[0]?.operator;
  if (operator === "&&" || operator === "||") {
    return evaluateLogic(operator, [first, ...rest.map(({ operand }) => operand)], scope, evaluation);
  }
  let result = evaluation.value(first, scope);
  for (const next of rest) result = applyOperator(next.operator, result, evaluation.value(next.operand, scope));
  return result;
}

/** An operand that decides the result hides the errors of the others, as in `x != null && x.enabled`. */
function evaluateLogic(
  operator: "&&" | "||",
  operands: readonly Expression[],
  scope: Scope,
  evaluation: Evaluation,
): Value {
  const values: Value[] = [];
  let firstError: EvaluationError | undefined;
  for (const operand of operands) {
    const given = attempt(() => evaluation.value(operand, scope));
    if (given instanceof EvaluationError) {
      firstError ??= given;
      continue;
    }
    const value = required(given, BOOL);
    if (decides(operator, value)) return withMarks(value, marksFrom([value]));
    values.push(value);
  }
  if (firstError && values.every(isWhollyKnown)) throw firstError;
  return values.reduce((left, right) => applyOperator(operator, left, right));
}
