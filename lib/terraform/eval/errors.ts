import type { Located } from "../syntax/tree";
import type { Cause } from "./value";

/** These are caught and never shown, and recording their stack would be most of the time that `try` takes. */
class ErrorWithoutStack extends Error {
  constructor(message?: string) {
    const { stackTraceLimit } = Error;
    Error.stackTraceLimit = 0;
    super(message);
    Error.stackTraceLimit = stackTraceLimit;
  }
}

/** Terraform would refuse the expression. `try` and `can` catch this. The message quotes no value. */
export class EvaluationError extends ErrorWithoutStack {
  override readonly name = "EvaluationError";
  /** The innermost expression that failed. */
  at: Located | undefined;
}

/** The result cannot be worked out exactly here. Whoever catches this gives an unknown. */
export class CannotTell extends ErrorWithoutStack {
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
