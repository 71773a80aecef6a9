import { lazy } from "../../../support/collections";
import { conversionFunctions } from "./conversion";
import type { TerraformFunction } from "./define";
import { encodingFunctions } from "./encoding";
import { fileFunctions } from "./files";
import { formatFunctions } from "./format";
import { jsonFunctions } from "./json";
import { listFunctions } from "./lists";
import { mapFunctions } from "./maps";
import { numericFunctions } from "./numeric";
import { regexFunctions } from "./regex";
import { setFunctions } from "./sets";
import { stringFunctions } from "./strings";
import { templateFunctions } from "./templates";
import { yamlFunctions } from "./yaml";

/** Every function that is evaluated, except `try` and `can`, which take expressions and are in call.ts. */
export const allFunctions = lazy((): ReadonlyMap<string, TerraformFunction> => {
  const groups = [
    conversionFunctions,
    encodingFunctions,
    fileFunctions,
    formatFunctions,
    jsonFunctions,
    listFunctions,
    mapFunctions,
    numericFunctions,
    regexFunctions,
    setFunctions,
    stringFunctions,
    templateFunctions,
    yamlFunctions,
  ];
  return new Map(groups.flatMap((group) => Object.entries(group())));
});

export function functionNamed(name: string): TerraformFunction | undefined {
  return allFunctions().get(name);
}
