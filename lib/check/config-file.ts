import path from "node:path";
import { unique } from "../support/collections";
import { InputError } from "../support/input-error";
import type { Config } from "../model/config";
import { isRecord } from "../model/values";
import type { Mistake } from "../io/mistake";
import { disk, readText, type Files } from "../io/files";
import { findConfig } from "../io/paths";
import { validators } from "../io/lazy-modules";
import { conform } from "../io/schema";
import { YamlFile } from "../io/yaml";

export interface ConfigFile {
  readonly config: Config;
  readonly source: YamlFile;
}

/** One error that lists them all, each with its position. */
export function configError(source: YamlFile, mistakes: readonly Mistake[]): InputError {
  const lines = mistakes.map(({ path: at, message, help }) => {
    const { file, line, column } = source.locate(at);
    return `\n  ${file}:${line}:${column}: ${message}\n    help: ${help}`;
  });
  return new InputError(source.file, `the configuration is not valid${lines.join("")}`);
}

export function readConfig(file: string, files: Files = disk): ConfigFile {
  const source = new YamlFile(files.label(file), readText(files, file));
  const config = source.data ?? {};
  if (!isRecord(config)) throw new InputError(source.file, "the configuration must be a mapping");
  const mistakes = conform(source, validators.config());
  if (mistakes.length > 0) throw configError(source, mistakes);
  return { config, source };
}

/** The configuration nearest to the inputs, or else the one nearest to the working directory. */
export function findConfigFor(inputs: readonly string[]): string | undefined {
  const folderOf = (input: string): string => (disk.kindOf(input) === "folder" ? input : path.dirname(input));
  const [file, other] = unique(inputs.flatMap((input) => findConfig(path.resolve(folderOf(input))) ?? []));
  if (other === undefined) return file ?? findConfig();
  const common = findConfig();
  if (common) return common;
  throw new InputError(other, `${file} also applies to the inputs; choose one with --config, or check them one by one`);
}
