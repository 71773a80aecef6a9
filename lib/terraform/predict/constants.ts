import { evaluateOrUnknown } from "../eval/evaluate";
import type { Scope } from "../eval/scope";
import type { Value } from "../eval/value";
import { isWhollyKnown } from "../eval/values";
import { referencesOf } from "../syntax/references";
import type { Expression } from "../syntax/tree";

function isConstant(expression: Expression): boolean {
  return referencesOf(expression).every(([root]) => root === "path");
}

/** What is the same in every instance of a module, such as a table or a decoded file, is evaluated once for all. */
export class Constants {
  /** Null for an expression whose value may differ. */
  private readonly values = new WeakMap<Expression, Value | null>();

  evaluate(expression: Expression, scope: Scope): Value {
    const earlier = this.values.get(expression);
    if (earlier) return earlier;
    const value = evaluateOrUnknown(expression, scope);
    // An unknown, such as `uuid()`, is another value each time.
    if (earlier !== null) this.values.set(expression, isWhollyKnown(value) && isConstant(expression) ? value : null);
    return value;
  }
}
