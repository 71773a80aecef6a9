import path from "node:path";
import type { ConfigurationInput } from "../inputs/input";
import { displayPath } from "../io/files";
import { readConfiguration } from "../terraform/config/configuration";

export interface StackToDeploy {
  readonly name: string;
  readonly folder: string;
  /** The wanted configuration and its file, where we generate that. Only such a file is ever edited. */
  readonly generated?: { readonly input: ConfigurationInput; readonly file: string };
}

/** Other JSON files in the folder are part of the stack, but they are the user's, so no step is made from them. */
export function generatedStack(input: ConfigurationInput, file: string): StackToDeploy {
  const { parts, documents } = input.configuration;
  const ours = input.manifest ? parts.files[0] : parts.files.find(({ label }) => label === displayPath(file));
  const files = parts.files.map((each) => (each === ours ? each : { label: each.label, body: each.body }));
  const configuration = documents.length > 1 ? readConfiguration({ ...parts, files }) : input.configuration;
  return { name: input.name, folder: path.dirname(file), generated: { input: { ...input, configuration }, file } };
}
