import { cached } from "../../support/collections";
import type { Call } from "../syntax/tree";
import { elementsOf } from "./elements";
import { CannotTell, EvaluationError, fail } from "./errors";
import type { Evaluation } from "./evaluation";
import { functionNamed } from "./functions";
import type { CallContext, TerraformFunction } from "./functions/define";
import { joinMarks, marked, marksFrom, withMarks } from "./marks";
import type { Scope } from "./scope";
import { BOOL, isSequence } from "./types";
import { derived, holdsNewValue, unrepeatable } from "./unknown";
import type { Cause, Marks, Type, UnknownValue, Value } from "./value";
import { boolValue, isWhollyKnown, sizeOf } from "./values";

const DIFFERENT_EACH_TIME = ["bcrypt", "plantimestamp", "timestamp", "uuid"];
/** A function goes through this many values in the time of one step of evaluation. */
const VALUES_PER_STEP = 2;
const CHARACTERS_PER_STEP = 16;
const LARGEST_NOT_KEPT = 50;

interface KeptCall {
  readonly inputs: readonly Value[];
  readonly result: Value;
}

/** The last call of each function with a large collection, by that collection and the name of the function. */
const callsByInput = new WeakMap<Value, Map<string, KeptCall>>();

export function evaluateCall(node: Call, scope: Scope, evaluation: Evaluation): Value {
  const name = node.name.replace(/^core::/, "");
  if (name === "try" && !node.expandsLast) return evaluateTry(node, scope, evaluation);
  if (name === "can" && !node.expandsLast) return evaluateCan(node, scope, evaluation);
  if (DIFFERENT_EACH_TIME.includes(name)) return unrepeatable(`${name}()`, { kind: "function", name });
  const written = node.arguments.map((argument) => evaluation.value(argument, scope));
  const inputs = node.expandsLast ? expanded(written) : written;
  const definition = functionNamed(name);
  if (!inputs) return unknownCall(`${name}...`, written);
  if (!definition) return unknownCall(name, inputs);
  const calls = keptCallsFor(inputs);
  const result = resultFor(inputs, calls?.get(name)) ?? countedCall(name, definition, inputs, { scope, evaluation });
  if (isWhollyKnown(result)) calls?.set(name, { inputs, result });
  // With an unknown in its input, a function may yet fail in Terraform.
  const isUnknownInput = (input: Value): boolean =>
    definition.reads === "everything" ? !isWhollyKnown(input) : input.kind === "unknown";
  if (inputs.some(isUnknownInput)) evaluation.noteMayFail();
  return result;
}

/** A loop may ask for `keys(var.topics)` once for each topic, so what a function makes of a large collection is kept. */
function keptCallsFor(inputs: readonly Value[]): Map<string, KeptCall> | undefined {
  const large = inputs.find((input) => "size" in input && input.size > LARGEST_NOT_KEPT);
  return large && cached(callsByInput, large, () => new Map<string, KeptCall>());
}

function resultFor(inputs: readonly Value[], kept: KeptCall | undefined): Value | undefined {
  const isSame = kept?.inputs.length === inputs.length && kept.inputs.every((input, index) => input === inputs[index]);
  return isSame ? kept.result : undefined;
}

function countedCall(
  name: string,
  definition: TerraformFunction,
  inputs: readonly Value[],
  context: CallContext,
): Value {
  const { evaluation } = context;
  evaluation.spend(definition.steps ?? 1);
  for (const input of inputs) evaluation.spend(costOf(definition, input));
  const result = call(name, definition, inputs, context);
  evaluation.spend(costOf(definition, result));
  return result;
}

function call(name: string, definition: TerraformFunction, inputs: readonly Value[], context: CallContext): Value {
  try {
    const result = definition.call(inputs, context);
    if (definition.reads === "everything") return marked(result, marksFrom(inputs));
    const outerMarks = inputs.reduce<Marks | undefined>((marks, input) => joinMarks(marks, input.marks), undefined);
    return definition.setsMarks ? result : marked(result, outerMarks);
  } catch (error) {
    if (error instanceof EvaluationError) error.message = `in ${name}(), ${error.message}`;
    if (!(error instanceof CannotTell)) throw error;
    return unknownCall(name, inputs, definition.returns, marksFrom(inputs)?.isSensitive ? undefined : error.reason);
  }
}

function costOf({ reads }: TerraformFunction, value: Value): number {
  if (value.kind === "string") return value.value.length / CHARACTERS_PER_STEP;
  if (reads === "one item") return 0;
  return (reads === "items" ? widthOf(value) : sizeOf(value)) / VALUES_PER_STEP;
}

function widthOf(value: Value): number {
  if ("entries" in value) return value.entries.size;
  return isSequence(value) ? value.items.length : 1;
}

function expanded(inputs: readonly Value[]): Value[] | undefined {
  const last = inputs.at(-1);
  if (!last || (last.kind !== "unknown" && !isSequence(last))) return fail("only a list can be expanded with ...");
  const elements = elementsOf(last);
  return elements && [...inputs.slice(0, -1), ...elements.map(([, item]) => item)];
}

function unknownCall(name: string, inputs: readonly Value[], type?: Type, cause?: Cause): UnknownValue {
  return derived({ operation: name, inputs, show: (texts) => `${name}(${texts.join(", ")})`, type, cause });
}

function evaluateTry(node: Call, scope: Scope, evaluation: Evaluation): Value {
  const candidates: Value[] = [];
  for (const argument of node.arguments) {
    const { result, mayFail } = evaluation.trial(argument, scope);
    if (result instanceof EvaluationError) continue;
    // Terraform's `try` makes a whole collection unknown in the plan if a part of it is.
    const isCertain = !mayFail && (result.kind === "unknown" || !holdsNewValue(result));
    if (isCertain && candidates.length === 0) return result;
    candidates.push(result);
    if (isCertain) break;
  }
  return candidates.length > 0 ? unknownCall("try", candidates) : fail("no argument of try() succeeded");
}

function evaluateCan({ arguments: [argument, extra] }: Call, scope: Scope, evaluation: Evaluation): Value {
  if (!argument || extra) return fail("can() takes one argument");
  const { result, mayFail } = evaluation.trial(argument, scope);
  if (result instanceof EvaluationError) return boolValue(false);
  return mayFail ? unknownCall("can", [result], BOOL) : withMarks(boolValue(true), joinMarks(result.marks));
}
