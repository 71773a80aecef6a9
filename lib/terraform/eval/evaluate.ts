import type { Expression } from "../syntax/tree";
import type { Scope } from "./scope";
import type { Value } from "./value";

/** Throws an `EvaluationError` where Terraform would fail, and an `InputError` past a limit. */
export declare function evaluate(expression: Expression, scope: Scope): Value;

/** An expression that Terraform would refuse gives an unknown, with the error as its cause. */
export declare function evaluateOrUnknown(expression: Expression, scope: Scope): Value;
