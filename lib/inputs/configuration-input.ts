import path from "node:path";
import { disk } from "../io/files";
import { METADATA_ADDRESS } from "../model/metadata";
import type { Locator } from "../model/position";
import { own, stringOf, type Values } from "../model/values";
import { extended, lazy } from "../support/collections";
import { readConfiguration, type Configuration, type ConfigurationParts } from "../terraform/config/configuration";
import { resourceBodyIn } from "../terraform/config/json-document";
import { blockLocator, firstOf } from "../terraform/config/locator";
import { jsonFile, parseFile, terraformFilesIn } from "../terraform/config/module-files";
import type { ConfigurationInput } from "./input";
import { stackNameOf } from "./stack-names";

/** CDKTF notes each resource's construct in a comment. */
function locatorOf({ root, documents }: Configuration, locators: readonly (Locator | undefined)[]): Locator {
  const locate = firstOf([...locators, blockLocator(root)]);
  return (address, at) => {
    const position = locate(address, at);
    if (!position || position.construct !== undefined || documents.length === 0) return position;
    const comment = own(resourceBodyIn(documents, address), "//");
    return extended(position, { construct: stringOf(own(own(comment, "metadata"), "path")) });
  };
}

function statedName(documents: readonly Values[]): unknown {
  const ofCdktf = documents.map((document) => own(own(document["//"], "metadata"), "stackName")).find(Boolean);
  return ofCdktf ?? own(resourceBodyIn(documents, METADATA_ADDRESS)?.input, "stack");
}

/** The locators come before the configuration's own, which finds its blocks. */
export function rootModuleInput(
  file: string,
  parts: ConfigurationParts,
  locators: readonly (Locator | undefined)[],
): ConfigurationInput {
  const configuration = readConfiguration(parts);
  const locate = locatorOf(configuration, locators);
  return {
    kind: "configuration",
    ...stackNameOf(file, statedName(configuration.documents)),
    file,
    configuration,
    locate,
  };
}

/** A stack from documents of Terraform JSON in memory. Its variables are unknown. */
export function configurationInput(
  file: string,
  documents: readonly Values[],
  locators: readonly (Locator | undefined)[],
): ConfigurationInput {
  return rootModuleInput(file, { files: documents.map((document) => jsonFile(file, document)) }, locators);
}

/** Finds blocks in the text of a document. It costs nothing until it is used. */
export function jsonLocator(file: string, document: Values, text: string): Locator {
  const locator = lazy(() => blockLocator(readConfiguration({ files: [jsonFile(file, document, text)] }).root));
  return (address, at) => locator()(address, at);
}

/** The same stack with other JSON documents. Its `.tf` files, modules and variable values stay. */
export function withDocuments(input: ConfigurationInput, documents: readonly Values[]): ConfigurationInput {
  const { parts } = input.configuration;
  const files = [
    ...documents.map((each) => jsonFile(input.file, each)),
    ...parts.files.filter(({ document }) => !document),
  ];
  return { ...input, manifest: undefined, configuration: readConfiguration({ ...parts, files }) };
}

/** Terraform reads the other files in the folder of our output too, and the modules that they call. */
export function withFilesBeside(
  input: ConfigurationInput,
  output: string,
  variables?: ConfigurationParts["variables"],
): ConfigurationInput {
  const folder = path.dirname(output);
  const others = disk.kindOf(folder) === "folder" ? terraformFilesIn(disk, folder) : [];
  const beside = others.filter((file) => path.basename(file) !== path.basename(output));
  if (beside.length === 0 && input.configuration.root.module.calls.size === 0) return input;
  const files = [...input.configuration.parts.files, ...beside.map((file) => parseFile(disk, file))];
  const configuration = readConfiguration({ files, source: { files: disk, folder }, variables });
  return { ...input, configuration, locate: firstOf([input.locate, blockLocator(configuration.root)]) };
}
