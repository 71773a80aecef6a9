import { withArticle } from "../../support/words";
import type { TemplateFor, TemplateIf, TemplatePart } from "../syntax/tree";
import { eitherOf } from "./conditional";
import { elementsOf } from "./elements";
import { attempt, EvaluationError, fail } from "./errors";
import type { Evaluation } from "./evaluation";
import { CHARACTERS_PER_VALUE, STEPS_PER_ELEMENT } from "./limits";
import { anyElementOf, scopeOfElement } from "./loops";
import { joinMarks, marked } from "./marks";
import { required } from "./operators";
import type { Scope } from "./scope";
import { BOOL, isPrimitive, STRING } from "./types";
import { concatenate, derived, unknownFromError } from "./unknown";
import type { Primitive, UnknownValue, Value } from "./value";

/** A value that is put into a string. */
export function asPart(value: Value): Primitive | UnknownValue {
  return isPrimitive(value) || value.kind === "unknown"
    ? value
    : fail(`${withArticle(value.kind)} cannot be put in a string`);
}

export function evaluateParts(parts: readonly TemplatePart[], scope: Scope, evaluation: Evaluation): Value {
  const values = parts.map((part): Primitive | UnknownValue =>
    typeof part === "string" ? { kind: "string", value: part } : asPart(evaluation.value(part, scope)),
  );
  const result = concatenate(values);
  if (result.kind === "string") evaluation.spend(result.value.length / CHARACTERS_PER_VALUE);
  return result;
}

function partsOrUnknown(parts: readonly TemplatePart[], scope: Scope, evaluation: Evaluation): Value {
  const result = attempt(() => evaluateParts(parts, scope, evaluation));
  return result instanceof EvaluationError ? unknownFromError(result) : result;
}

export function evaluateTemplateIf(node: TemplateIf, scope: Scope, evaluation: Evaluation): Value {
  const condition = required(evaluation.value(node.condition, scope), BOOL);
  if (condition.kind !== "bool") {
    return eitherOf(
      condition,
      partsOrUnknown(node.whenTrue, scope, evaluation),
      partsOrUnknown(node.whenFalse, scope, evaluation),
    );
  }
  const text = evaluateParts(condition.value ? node.whenTrue : node.whenFalse, scope, evaluation);
  return marked(text, joinMarks(condition.marks));
}

export function evaluateTemplateFor(node: TemplateFor, scope: Scope, evaluation: Evaluation): Value {
  const collection = evaluation.value(node.collection, scope);
  const elements = elementsOf(collection);
  if (!elements) {
    const body = partsOrUnknown(
      node.parts,
      scopeOfElement(node, scope, anyElementOf(collection, node, scope)),
      evaluation,
    );
    const show = ([source, text]: readonly string[]): string =>
      `join("", [for ${node.valueName} in ${source} : ${text}])`;
    return derived({ operation: "template for", inputs: [collection, body], show, type: STRING });
  }
  evaluation.spend(elements.length * STEPS_PER_ELEMENT);
  const texts = elements.map((element) =>
    asPart(evaluateParts(node.parts, scopeOfElement(node, scope, element), evaluation)),
  );
  return marked(concatenate(texts), joinMarks(collection.marks));
}
