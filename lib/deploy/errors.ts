import type { Finding } from "../model/finding";

/** The rules, or the user, said no. Nothing has gone wrong. */
export class Refusal extends Error {
  constructor(
    /** What to do next. */
    advice: string,
    readonly findings: readonly Finding[] = [],
  ) {
    super(advice);
  }
}

/** The engine or the service did not do what was asked. */
export class Failure extends Error {
  constructor(
    /** The cause, and what to do next. */
    advice: string,
    /** The engine's own error, unless it has been shown already. */
    readonly engineOutput = "",
  ) {
    super(advice);
  }
}
