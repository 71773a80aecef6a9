import type { Located } from "../syntax/tree";

/** Terraform would refuse the expression. `try` and `can` catch this. The message quotes no value. */
export class EvaluationError extends Error {
  override readonly name = "EvaluationError";
  /** The innermost expression that failed. */
  at: Located | undefined;
}
