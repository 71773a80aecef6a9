import { errorAt } from "../syntax/syntax-error";
import type { Expression, Located, ObjectConstructor, Parentheses } from "../syntax/tree";
import { evaluateCall } from "./call";
import { evaluateConditional, evaluateOperation } from "./conditional";
import { convert } from "./convert";
import { attempt, EvaluationError, fail } from "./errors";
import type { Evaluation, Trial } from "./evaluation";
import { checkLimit, LimitError, STEPS_PER_ERROR_OR_UNKNOWN, STEPS_PER_FRACTION } from "./limits";
import { evaluateFor } from "./loops";
import { marked, marksFrom, writtenAt } from "./marks";
import { applyUnary, required } from "./operators";
import type { Scope } from "./scope";
import { evaluateParts, evaluateTemplateFor, evaluateTemplateIf } from "./templates";
import { applySteps } from "./traversal";
import { ANY, NUMBER, STRING } from "./types";
import { derived, unknownFromError, unrepeatable } from "./unknown";
import type { Value } from "./value";
import { objectValue, stringValue, tupleValue, type Entry } from "./values";

/** Throws an `EvaluationError` where Terraform would fail, and an `InputError` past a limit. */
export function evaluate(expression: Expression, scope: Scope): Value {
  try {
    return new Evaluator().value(expression, scope);
  } catch (error) {
    throw error instanceof LimitError && expression.range ? errorAt(expression, "", error.reason) : error;
  }
}

/** An expression that Terraform would refuse gives an unknown, with the error as its cause. */
export function evaluateOrUnknown(expression: Expression, scope: Scope): Value {
  const result = attempt(() => evaluate(expression, scope));
  return result instanceof EvaluationError ? unknownFromError(result) : result;
}

class Evaluator implements Evaluation {
  private possibleFailures = 0;
  private steps = 0;
  /** The JSON string that is being evaluated. It is the place of everything in it. */
  private jsonString: Located | undefined;

  value(node: Expression, scope: Scope): Value {
    this.spend(1);
    try {
      if (node.kind === "literal") return literalValue(node.value, this.jsonString ?? node);
      if (node.kind === "variable") return scope.lookUp(node.name) ?? fail(`there is no "${node.name}" to refer to`);
      if (node.kind === "parentheses") return this.inside(node, scope);
      if (node.kind === "traversal") return applySteps(this.value(node.of, scope), node.steps, scope, this);
      const value = this.compute(node, scope);
      if (value.kind === "unknown") this.noteMayFail();
      if (value.kind === "number" && value.exact) this.spend(STEPS_PER_FRACTION);
      return writtenAt(value, this.jsonString ?? node);
    } catch (error) {
      if (error instanceof EvaluationError && !error.at) {
        error.at = this.jsonString ?? node;
        this.spend(STEPS_PER_ERROR_OR_UNKNOWN);
      }
      throw error;
    }
  }

  valueOrUnknown(node: Expression, scope: Scope): Value {
    const result = attempt(() => this.value(node, scope));
    return result instanceof EvaluationError ? unknownFromError(result) : result;
  }

  spend(steps: number): void {
    checkLimit((this.steps += steps), "steps to evaluate");
  }

  noteMayFail(): void {
    this.possibleFailures++;
    this.spend(STEPS_PER_ERROR_OR_UNKNOWN);
  }

  trial(node: Expression, scope: Scope): Trial {
    const { possibleFailures } = this;
    const result = attempt(() => this.value(node, scope));
    const mayFail = this.possibleFailures > possibleFailures;
    this.possibleFailures = possibleFailures;
    return { result, mayFail };
  }

  private inside(node: Parentheses, scope: Scope): Value {
    if (!node.isJsonString) return this.value(node.inner, scope);
    this.jsonString = node;
    try {
      return this.value(node.inner, scope);
    } finally {
      this.jsonString = undefined;
    }
  }

  private compute(node: ComputedExpression, scope: Scope): Value {
    switch (node.kind) {
      case "number":
        return convert({ kind: "string", value: node.digits }, NUMBER);
      case "template":
        return evaluateParts(node.parts, scope, this);
      case "template-if":
        return evaluateTemplateIf(node, scope, this);
      case "template-for":
        return evaluateTemplateFor(node, scope, this);
      case "tuple":
        return tupleValue(node.items.map((item) => this.value(item, scope)));
      case "object":
        return this.object(node, scope);
      case "call":
        return evaluateCall(node, scope, this);
      case "unary":
        return applyUnary(node.operator, this.value(node.operand, scope));
      case "operation":
        return evaluateOperation(node, scope, this);
      case "conditional":
        return evaluateConditional(node, scope, this);
      case "for":
        return evaluateFor(node, scope, this);
      case "opaque":
        return unrepeatable("(an expression in a plan)", { kind: "error", name: "a plan does not show expressions" });
    }
  }

  private object(node: ObjectConstructor, scope: Scope): Value {
    const keys: Value[] = [];
    const entries: Entry[] = [];
    for (const entry of node.entries) {
      const key = required(this.value(entry.key, scope), STRING);
      keys.push(key);
      entries.push([key.kind === "string" ? key.value : "", this.value(entry.value, scope)]);
    }
    if (keys.every(({ kind }) => kind === "string")) return marked(objectValue(entries), marksFrom(keys));
    const inputs = [tupleValue(keys), tupleValue(entries.map(([, value]) => value))];
    return derived({ operation: "object", inputs, show: (texts) => `zipmap(${texts.join(", ")})` });
  }
}

type ComputedExpression = Exclude<Expression, { kind: "literal" | "variable" | "parentheses" | "traversal" }>;

function literalValue(value: string | boolean | null, written: Located): Value {
  const marks = { written };
  if (typeof value === "string") return { kind: "string", value: stringValue(value).value, marks };
  return value === null ? { kind: "null", type: ANY, marks } : { kind: "bool", value, marks };
}
