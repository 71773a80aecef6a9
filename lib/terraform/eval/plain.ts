import type { UnknownValue, Value } from "./value";

/** A value from parsed JSON, such as an attribute in a state. */
export declare function fromPlain(plain: unknown): Value;
/** The value as a plan would show it. */
export declare function toPlain(value: Value, whenUnknown: (unknown: UnknownValue) => unknown): unknown;
