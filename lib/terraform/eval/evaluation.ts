import type { Expression } from "../syntax/tree";
import type { EvaluationError } from "./errors";
import type { Scope } from "./scope";
import type { Value } from "./value";

export interface Trial {
  readonly result: Value | EvaluationError;
  /** Whether it has a result only because something is unknown. */
  readonly mayFail: boolean;
}

/** One run of `evaluate`, as the code for each kind of expression sees it. */
export interface Evaluation {
  value(expression: Expression, scope: Scope): Value;
  /** Like `value`, for an expression that Terraform may never use. An error gives an unknown. */
  valueOrUnknown(expression: Expression, scope: Scope): Value;
  /** Counts work towards the limit. */
  spend(steps: number): void;
  /** Evaluates an expression whose failure does not make the outer one fail. */
  trial(expression: Expression, scope: Scope): Trial;
  /** Notes an operation on an unknown. It may yet fail in Terraform, which matters to `try` and `can`. */
  noteMayFail(): void;
}
