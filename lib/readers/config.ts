import path from "node:path";
import { InputError } from "../model/input-error";
import type { Approval, Capacity, GroupTraits, InStack, ProducerTraits, TopicTraits, Waiver } from "../model/traits";
import { isRecord } from "../model/values";
import type { Mistake } from "../render/declare-manifest";
import type { ExistingTopicSettings } from "../render/props";
import { disk, readText } from "./files";
import { validators } from "./lazy-modules";
import { conform } from "./schema";
import { YamlFile } from "./yaml";

export const CONFIG_NAMES = [".rocketmq-iac.yaml", ".rocketmq-iac.yml"];

export interface ConfigGroup extends GroupTraits {
  /**
   * Why the group has no dead-letter topic.
   * @pattern \S
   */
  readonly discard?: string;
  /** The group is managed somewhere else. It then counts as a reader of its topics. */
  readonly existing?: boolean;
}

/** What plain Terraform cannot say about one instance. */
export interface ConfigInstance extends InStack {
  /** Your own figures for the instance, in place of the unofficial catalogue's. */
  readonly capacity?: Capacity;
  /** More about the topics that Terraform manages, by name. */
  readonly topics?: Readonly<Record<string, TopicTraits>>;
  /** Topics that are managed somewhere else, by name. */
  readonly existingTopics?: Readonly<Record<string, ExistingTopicSettings>>;
  /** More about the groups, by name. */
  readonly consumerGroups?: Readonly<Record<string, ConfigGroup>>;
  /** The applications that send, by a name of your choice. */
  readonly producers?: Readonly<Record<string, ProducerTraits>>;
}

export interface ConfigWaiver extends Waiver, InStack {}

export interface ConfigApproval extends Approval, InStack {}

/** Settings for rocketmq-iac, in `.rocketmq-iac.yaml`. */
export interface Config {
  /** The schema, for editors. */
  readonly $schema?: string;
  /** The version of this format. */
  readonly format?: 1;
  /** A severity for every finding of a rule, by the rule's id. A fixed rule cannot be lowered. */
  readonly rules?: Readonly<Record<string, "error" | "warning" | "note" | "off">>;
  /** Report every warning as an error. */
  readonly failOnWarnings?: boolean;
  /** TypeScript or JavaScript modules that export rules of your own, relative to this file. They are run as code. */
  readonly customRules?: readonly string[];
  /** Findings that are accepted, each with a reason. */
  readonly waivers?: readonly ConfigWaiver[];
  /** Losses of data that are intended, each with a reason. */
  readonly approvals?: readonly ConfigApproval[];
  /** What plain Terraform cannot say, by the instance's Terraform address, resource name or id. */
  readonly instances?: Readonly<Record<string, ConfigInstance>>;
}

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

export function readConfig(file: string): ConfigFile {
  const source = new YamlFile(disk.label(file), readText(disk, file));
  const config = source.data ?? {};
  if (!isRecord(config)) throw new InputError(source.file, "the configuration must be a mapping");
  const mistakes = conform(config, validators.config());
  if (mistakes.length > 0) throw configError(source, mistakes);
  return { config, source };
}

/** Looks in the working directory and above it, as far as the root of the repository. */
export function findConfig(folder = process.cwd()): string | undefined {
  const file = CONFIG_NAMES.map((name) => path.join(folder, name)).find((each) => disk.kindOf(each) === "file");
  if (file) return path.relative(".", file);
  const parent = path.dirname(folder);
  return parent === folder || disk.kindOf(path.join(folder, ".git")) ? undefined : findConfig(parent);
}
