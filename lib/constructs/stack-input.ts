import type { Values } from "../model/values";
import { sourceMapLocator, type SourceMapEntry } from "../inputs/source-map";
import type { Locator } from "../model/finding";
import type { ConfigurationInput } from "../inputs/input";
import { configurationInput } from "../inputs/configuration-input";
import type { TerraformStack } from "./cdktf/framework";
import { sourceMapOf } from "./source-map-entries";

interface Rendered {
  readonly file: string;
  readonly document: Values;
  /** The folder that the source map's files are relative to. */
  readonly folder: string;
  readonly sourceMap: readonly SourceMapEntry[];
  readonly fallback?: Locator;
}

/** What a stack rendered is what is checked, so overrides and raw resources are checked too. */
export function inputOf(
  stack: TerraformStack,
  { file, document, folder, sourceMap, fallback }: Rendered,
): ConfigurationInput {
  const locators = [sourceMapLocator(folder, () => sourceMap), ...(fallback ? [fallback] : [])];
  const dependencies = stack.dependencies.map(({ node }) => node.id);
  return { ...configurationInput(file, [document], locators), name: stack.node.id, isNamed: true, dependencies };
}

export function renderInput(stack: TerraformStack, document = stack.toTerraform() as Values): ConfigurationInput {
  return inputOf(stack, {
    file: stack.node.path,
    document,
    folder: ".",
    sourceMap: sourceMapOf(stack, "."),
  });
}
