/* eslint-disable @typescript-eslint/no-require-imports -- most checks need none of these, and `import()` is not synchronous */

export const levenshtein = (): typeof import("fastest-levenshtein") =>
  require("fastest-levenshtein") as typeof import("fastest-levenshtein");

export const markdownTable = (): typeof import("markdown-table") =>
  require("markdown-table") as typeof import("markdown-table");

export const ms = (): typeof import("ms") => require("ms") as typeof import("ms");

export const nodeCrypto = (): typeof import("node:crypto") => require("node:crypto") as typeof import("node:crypto");

export const picocolors = (): typeof import("picocolors") => require("picocolors") as typeof import("picocolors");

export const shellQuote = (): typeof import("shell-quote") => require("shell-quote") as typeof import("shell-quote");
