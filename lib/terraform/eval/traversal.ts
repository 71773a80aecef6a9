import type { Step } from "../syntax/tree";
import { attributeOf, itemOf } from "./access";
import { convert } from "./convert";
import { fail } from "./errors";
import type { Evaluation } from "./evaluation";
import { joinMarks, marked } from "./marks";
import type { Scope } from "./scope";
import { ANY, isSequence, itemTypeOf, typeOf } from "./types";
import { derived, unknownValue } from "./unknown";
import type { Cause, Value } from "./value";
import { hasKnownItems, listValue, tupleValue } from "./values";

/** Marks the made-up item that finds the type of a splat over no items. */
const EMPTY_LIST: Cause = { kind: "function", name: "splat" };

export function applySteps(start: Value, steps: readonly Step[], scope: Scope, evaluation: Evaluation): Value {
  let value = start;
  for (const step of steps) {
    if (value.kind === "unknown" && value.causes[0] !== EMPTY_LIST) evaluation.noteMayFail();
    if (step.kind === "attribute") {
      value = attributeOf(value, step.name);
    } else if (step.kind === "index") {
      const key = evaluation.value(step.key, scope);
      if (key.kind === "unknown") evaluation.noteMayFail();
      value = itemOf(value, key);
    } else {
      value = splat(value, (item) => applySteps(item, step.steps, scope, evaluation), evaluation);
    }
  }
  return value;
}

function splat(source: Value, each: (item: Value) => Value, evaluation: Evaluation): Value {
  const marks = joinMarks(source.marks);
  if (source.kind === "null") {
    const isSequenceType = ["list", "set", "tuple"].includes(source.type.kind);
    return isSequenceType ? fail("a splat cannot be applied to a null list") : marked(tupleValue([]), marks);
  }
  if (source.kind === "unknown" || (isSequence(source) && !hasKnownItems(source))) {
    const item = each(derived({ operation: "splat item", inputs: [source], show: ([text]) => `${text}[*]` }));
    return derived({ operation: "splat", inputs: [source, item], show: ([, text = ""]) => text });
  }
  if (!isSequence(source)) return marked(tupleValue([each(source)]), marks);
  evaluation.spend(source.items.length);
  const results = tupleValue(source.items.map(each));
  if (source.kind === "tuple") return marked(results, marks);
  if (results.items.length > 0) return marked(convert(results, { kind: "list", item: ANY }), marks);
  const sample = unknownValue("item", EMPTY_LIST, { type: itemTypeOf(source.type) });
  return marked(listValue(typeOf(each(sample)), []), marks);
}
