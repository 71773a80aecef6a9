import type { Located } from "../syntax/tree";
import type { Cause } from "./value";

/** Terraform would refuse the expression. `try` and `can` catch this. The message quotes no value. */
export class EvaluationError extends Error {
  override readonly name = "EvaluationError";
  /** The innermost expression that failed. */
  at: Located | undefined;
}

/** The result cannot be worked out exactly here. Whoever catches this gives an unknown. */
export class CannotTell extends Error {
  override readonly name = "CannotTell";

  constructor(readonly reason?: Cause) {
    super();
  }
}

export function fail(message: string): never {
  throw new EvaluationError(message);
}

export function cannotTell(reason?: Cause): never {
  throw new CannotTell(reason);
}

/** The result, or the error that Terraform would give. */
export function attempt<T>(compute: () => T): T | EvaluationError {
  try {
    return compute();
  } catch (error) {
    if (error instanceof EvaluationError) return error;
    throw error;
  }
}
