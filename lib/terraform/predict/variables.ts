import { cached } from "../../support/collections";
import { constantFlag } from "../config/bodies";
import type { SuppliedValue } from "../config/variable-inputs";
import { convert } from "../eval/convert";
import { attempt, EvaluationError } from "../eval/errors";
import { evaluate, evaluateOrUnknown } from "../eval/evaluate";
import { marked } from "../eval/marks";
import { EMPTY_SCOPE } from "../eval/scope";
import { typeConstraintOf } from "../eval/type-constraint";
import { ANY } from "../eval/types";
import { identityOf } from "../eval/identity";
import { unknownValue } from "../eval/unknown";
import type { Type, Value } from "../eval/value";
import { errorAt } from "../syntax/syntax-error";
import type { Body } from "../syntax/tree";
import type { ModelValues } from "./model-values";

/** What a `variable` block declares. */
export interface Variable {
  readonly type: Type;
  readonly default: Value | undefined;
  readonly isSensitive: boolean;
  readonly isNullable: boolean;
  /** Each instance of a module may be given the same large collection, which is then converted once. */
  readonly conversions: WeakMap<Value, Value>;
}

const variables = new WeakMap<Body, Variable>();

/** A value that Terraform would refuse for its type is unknown. `address` says what the value is for. */
export function convertOrUnknown(value: Value, type: Type, address: string): Value {
  const result = attempt(() => convert(value, type));
  if (!(result instanceof EvaluationError)) return result;
  return unknownValue(address, { kind: "error", name: `${address}: ${result.message}` });
}

function typeOf(body: Body): Type {
  const constraint = body.attribute("type")?.bareExpression;
  const type = constraint && attempt(() => typeConstraintOf(constraint));
  return !type || type instanceof EvaluationError ? ANY : type;
}

export function variableOf(body: Body): Variable {
  return cached(variables, body, () => {
    const fallback = body.attribute("default")?.constantExpression;
    return {
      type: typeOf(body),
      default: fallback && evaluateOrUnknown(fallback, EMPTY_SCOPE),
      isSensitive: ["sensitive", "ephemeral"].some((name) => constantFlag(body.attribute(name))),
      isNullable: constantFlag(body.attribute("nullable")) !== false,
      conversions: new WeakMap(),
    };
  });
}

function isMissing(given: Value | undefined, { isNullable }: Variable): boolean {
  return given === undefined || (given.kind === "null" && !isNullable);
}

function declared(value: Value, { type, isSensitive, conversions }: Variable, address: string): Value {
  const converted = conversions.get(value) ?? convertOrUnknown(value, type, address);
  if ("size" in converted) conversions.set(value, converted);
  return isSensitive ? marked(converted, { isSensitive }) : converted;
}

/** The value of a called module's variable, from what its call gives. */
export function moduleVariable(address: string, variable: Variable, given: Value | undefined): Value {
  const value = isMissing(given, variable) ? variable.default : given;
  return declared(
    value ?? unknownValue(address, { kind: "error", name: `${address} has no value` }),
    variable,
    address,
  );
}

/** The value of a root module's variable. Without `supplied`, it is unknown, whatever its default. */
export function rootVariable(
  name: string,
  variable: Variable | undefined,
  supplied: ReadonlyMap<string, SuppliedValue> | undefined,
  values: ModelValues,
): Value {
  const address = `var.${name}`;
  const expression = supplied?.get(name)?.();
  const given = expression && evaluateOrUnknown(expression, EMPTY_SCOPE);
  if (variable && given && !isMissing(given, variable)) return declared(given, variable, address);
  if (supplied && variable?.default)
    return marked(declared(variable.default, variable, address), { defaults: [address] });
  const fingerprint = variable?.default && identityOf(variable.default);
  const unknown = values.unknown(address, { kind: "variable", name: address }, { fingerprint });
  return variable ? declared(unknown, variable, address) : unknown;
}

/** Terraform stops at a value that does not fit its variable, and a check that went on without it would see little. */
export function assertFits(name: string, variable: Variable, supplied: SuppliedValue): void {
  const expression = supplied();
  const result = attempt(() => convert(evaluate(expression, EMPTY_SCOPE), variable.type));
  if (result instanceof EvaluationError)
    throw errorAt(result.at ?? expression, `var.${name}`, `this is no valid value for var.${name}: ${result.message}`);
}
