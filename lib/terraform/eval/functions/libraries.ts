/* eslint-disable @typescript-eslint/no-require-imports -- few configurations need these, and `import()` is not synchronous */

export const re2 = (): typeof import("re2js") => require("re2js") as typeof import("re2js");

export const csv = (): typeof import("csv-parse/sync") => require("csv-parse/sync") as typeof import("csv-parse/sync");

export const picomatch = (): typeof import("picomatch") => require("picomatch") as typeof import("picomatch");
