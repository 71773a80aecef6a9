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

interface ConfigChoice {
  readonly file: string | undefined;
  /** Files that are nearer to some of the inputs, and are not read. */
  readonly unread: readonly string[];
}

/**
 * The configuration nearest to all the inputs, or else the one nearest to the working directory. One that is there for
 * only some of them is never used: an approval for dev would also hold for prod.
 */
export function chooseConfig(inputs: readonly string[]): ConfigChoice {
  const nearestTo = (input: string): string | undefined =>
    findConfig(path.resolve(disk.kindOf(input) === "folder" ? input : path.dirname(input)));
  const files = unique(inputs.flatMap((input) => nearestTo(input) ?? []));
  const [file] = files;
  const outsider = inputs.find((input) => disk.kindOf(input) && nearestTo(input) !== file);
  if (file !== undefined && outsider === undefined) return { file, unread: files.slice(1) };
  const common = findConfig();
  if (common !== undefined || file === undefined)
    return { file: common, unread: files.filter((each) => each !== common) };
  const advice = "move it to a folder above all the inputs, choose a file with --config, or check them one by one";
  throw new InputError(disk.label(file), `it does not apply to ${disk.label(outsider ?? ".")}; ${advice}`);
}
