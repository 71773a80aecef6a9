import type { Conditional, Expression, Operation } from "../syntax/tree";
import { convert } from "./convert";
import { attempt, EvaluationError, fail } from "./errors";
import type { Evaluation } from "./evaluation";
import { identityOf } from "./identity";
import { joinMarks, marked, marksFrom, withMarks } from "./marks";
import { applyOperator, decides, required, resultTypeOf } from "./operators";
import type { Scope } from "./scope";
import { ANY, BOOL, containsAny, NUMBER, STRING, typeOf } from "./types";
import { unify } from "./unify";
import { derived } from "./unknown";
import type { Type, Value } from "./value";
import { isWhollyKnown } from "./values";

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
  // The other result can only change the type, and nothing changes a string or a resource.
  if (value.kind === "string" || value.kind === "lazy") return marked(value, joinMarks(condition.marks));
  const otherValue = evaluation.trial(other, scope).result;
  const otherType = otherValue instanceof EvaluationError ? typeDespiteError(other) : typeOf(otherValue);
  return marked(convert(value, resultType(value, otherType)), joinMarks(condition.marks));
}

function resultType(value: Value, other: Type): Type {
  const own = typeOf(value);
  if (other.kind === "any") return ANY;
  if (own.kind === "any") return value.kind === "null" ? other : ANY;
  const type = unify([own, other]);
  if (type) return type;
  return containsAny(own) || containsAny(other) ? ANY : fail("the two results must have the same type");
}

/** Terraform ignores an error in the result that is not chosen, but still uses what it knows of its type. */
function typeDespiteError(node: Expression): Type {
  if (node.kind === "parentheses") return typeDespiteError(node.inner);
  if (node.kind === "unary") return node.operator === "!" ? BOOL : NUMBER;
  if (node.kind === "operation") return resultTypeOf(node.rest[0]?.operator ?? "==");
  return node.kind === "template" ? STRING : ANY;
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
