import type { Type, Value } from "./value";

/** Converts as Terraform does, and fills in the defaults of optional attributes. Throws an `EvaluationError`. */
export declare function convert(value: Value, type: Type): Value;
