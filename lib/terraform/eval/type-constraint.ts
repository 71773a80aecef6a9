import type { Expression } from "../syntax/tree";
import type { Type } from "./value";

/** Reads a variable's `type`. Throws an `EvaluationError`. */
export declare function typeConstraintOf(expression: Expression): Type;
