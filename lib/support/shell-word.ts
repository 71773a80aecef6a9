/* eslint-disable @typescript-eslint/no-require-imports -- a check that passes does not need it, and `import()` is not synchronous */

/** One word of a command that a user can paste into a shell. */
export const shellWord = (word: string): string =>
  (require("shell-quote") as typeof import("shell-quote")).quote([word]);
