import type { Cause, Type, UnknownValue, Value } from "./value";

export interface UnknownOptions {
  /** The default is the expression. */
  readonly identity?: string;
  readonly type?: Type;
  readonly isNew?: boolean;
}

/** An unknown that is computed from nothing else, such as `var.name`. */
export declare function unknownValue(expression: string, cause: Cause, options?: UnknownOptions): UnknownValue;
/** Equal for two values only if they are certainly the same. */
export declare function identityOf(value: Value): string;
