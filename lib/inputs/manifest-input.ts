import path from "node:path";
import type { YamlFile } from "../io/yaml";
import { ManifestFile } from "../manifest/manifest-file";
import { Blueprint } from "../render/blueprint";
import { renderDocument } from "../render/document";
import { protect } from "../render/protection";
import { INVALID_VALUE_TOKENS, NO_TOKENS } from "../render/token-encoding";
import { configurationOf } from "../terraform/config/configuration";
import type { ConfigurationInput } from "./input";

export function readManifest(source: YamlFile): ConfigurationInput {
  const file = new ManifestFile(source);
  const { stack } = file.manifest;
  const name = stack ?? path.parse(source.file).name;
  const blueprint = new Blueprint(name, file.hasMistakes ? INVALID_VALUE_TOKENS : NO_TOKENS);
  const { findings, locate, addresses } = file.declareIn(blueprint);
  const document = protect(renderDocument(blueprint, file.manifest));
  return {
    kind: "configuration",
    name,
    isNamed: stack !== undefined,
    file: source.file,
    configuration: configurationOf([document]),
    manifest: { addresses, mistakes: findings },
    locate,
  };
}
