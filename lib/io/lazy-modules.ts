/* eslint-disable @typescript-eslint/no-require-imports -- checking a plan needs none of these, and `import()` is not synchronous */
import type { ValidateFunction } from "ajv";

export const yaml = (): typeof import("js-yaml") => require("js-yaml") as typeof import("js-yaml");

export const jsoncParser = (): typeof import("jsonc-parser") =>
  require("jsonc-parser") as typeof import("jsonc-parser");

export const diff = (): typeof import("diff") => require("diff") as typeof import("diff");

export const jiti = (): typeof import("jiti") => require("jiti") as typeof import("jiti");

export const readline = (): typeof import("node:readline") =>
  require("node:readline") as typeof import("node:readline");

export const whatwgEncoding = (): typeof import("whatwg-encoding") =>
  require("whatwg-encoding") as typeof import("whatwg-encoding");

/** Compiled from the schemas by the build. */
export const validators = {
  manifest: (): ValidateFunction => (require("#dist/validate-manifest") as { manifest: ValidateFunction }).manifest,
  config: (): ValidateFunction => (require("#dist/validate-config") as { config: ValidateFunction }).config,
  props: <Kind extends string>(): Record<Kind, ValidateFunction> =>
    require("#dist/validate-props") as Record<Kind, ValidateFunction>,
};
