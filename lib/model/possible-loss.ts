import type { ArgumentPath } from "./values";

/** Why a value is unknown, and so what a user could supply. */
export interface UnknownCause {
  readonly kind: "variable" | "data" | "resource" | "module" | "function" | "file" | "error";
  /** An address such as `var.name`, a function's name, a path, or an error's message. */
  readonly name: string;
}

/** A change that may destroy an instance or topic, where the input does not show whether it does. */
export interface PossibleLoss {
  /** A resource instance, or a block or module whose instances are unknown. */
  readonly address: string;
  /** For a resource instance, the arguments that may replace it. */
  readonly paths?: readonly ArgumentPath[];
  readonly causes: readonly UnknownCause[];
}
