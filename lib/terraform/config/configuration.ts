import type { Values } from "../../model/values";
import { backendOf, type Backend } from "./backend";
import { jsonFile, type ParsedFile } from "./module-files";
import { moduleTreeOf, type SourceFolder } from "./module-loader";
import type { ModuleTree } from "./module-tree";
import { readModule } from "./read-module";
import { suppliedValues, type SuppliedValue, type VariableOption } from "./variable-inputs";

export interface ConfigurationParts {
  /** The files of the root module. */
  readonly files: readonly ParsedFile[];
  /** Where its modules, variable files and other files are. */
  readonly source?: SourceFolder | undefined;
  /** The `--var` and `--var-file` options. Without a list, as at synthesis, every variable is unknown. */
  readonly variables?: readonly VariableOption[] | undefined;
}

/** A root module with the modules that it calls and the values of its variables. */
export interface Configuration {
  readonly parts: ConfigurationParts;
  readonly root: ModuleTree;
  /** The root module's files that are JSON, as plain data. */
  readonly documents: readonly Values[];
  readonly backend: Backend | undefined;
  /** The values given for root variables. Undefined when Terraform may still be given others, so no default counts. */
  readonly values: ReadonlyMap<string, SuppliedValue> | undefined;
}

export function readConfiguration(parts: ConfigurationParts): Configuration {
  const { files, source, variables } = parts;
  const module = readModule(source?.folder ?? ".", files);
  return {
    parts,
    root: moduleTreeOf(module, source),
    documents: files.flatMap(({ document }) => (document ? [document] : [])),
    backend: backendOf(files),
    values: variables && suppliedValues(module, source, variables),
  };
}

/** A root module that is made of documents of Terraform JSON in memory. */
export function configurationOf(documents: readonly object[]): Configuration {
  return readConfiguration({ files: documents.map((document) => jsonFile("", document as Values)) });
}
