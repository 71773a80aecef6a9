import path from "node:path";
import { indexBy } from "../support/collections";
import { InputError } from "../support/input-error";
import type { Rule } from "../model/rule";
import { isRecord, recordOf } from "../model/values";
import { didYouMean, quote } from "../support/words";
import type { Config } from "../model/config";
import { findConfig } from "../io/paths";
import { chooseConfig, configError, readConfig } from "./config-file";
import { disk, displayPath, noteRead } from "../io/files";
import { jiti } from "../io/lazy-modules";
import type { YamlFile } from "../io/yaml";
import type { Mistake } from "../io/mistake";
import { RULE_HELP, RULES } from "../rules";

export interface SettingsOptions {
  /** The configuration file. Without it, the nearest `.rocketmq-iac.yaml`; with `false`, none. */
  readonly config?: string | false | undefined;
  /** Rules of your own, beside ours and the configuration's. */
  readonly rules?: readonly Rule[] | undefined;
  /** Accept a destroy plan, or the removal of a whole stack. */
  readonly allowDestroy?: boolean | undefined;
  /** Hide the warnings and notes that the baseline already had. */
  readonly onlyNew?: boolean | undefined;
}

export interface Settings extends Pick<SettingsOptions, "allowDestroy" | "onlyNew"> {
  readonly config: Config;
  readonly configFile?: YamlFile;
  readonly rules: readonly Rule[];
  /** Configuration files that belong to some of the inputs, and were not read. */
  readonly unreadConfigFiles?: readonly string[];
}

function isRule(value: unknown): value is Rule {
  if (!isRecord(value) || typeof value.check !== "function" || typeof value.id !== "string") return false;
  return ["error", "warning", "note"].includes(value.severity as string) && typeof value.summary === "string";
}

function loadRules(file: string): Rule[] {
  const label = disk.label(file);
  if (!disk.kindOf(file)) throw new InputError(label, "no such file of rules");
  let exported: unknown;
  try {
    // The alias lets a rule import the library where the command was run without being installed.
    const alias = { "rocketmq-iac/check": require.resolve("#dist/check") };
    const loader = jiti().createJiti(__filename, { alias, fsCache: false, interopDefault: false });
    noteRead(loader.resolve(file));
    exported = loader(file);
  } catch (error) {
    throw new InputError(label, `it could not be loaded: ${(error as Error).message.split("\n")[0]}`);
  }
  const rules = [exported, ...Object.values(recordOf(exported))].flat().filter(isRule);
  if (rules.length === 0)
    throw new InputError(label, "it exports no rule, which needs an id, a severity, a summary and a check");
  return [...new Set(rules)];
}

function repeatedRootNames({ roots = [] }: Config): Mistake[] {
  return roots.flatMap(({ name }, index) => {
    if (name === undefined || roots.findIndex((root) => root.name === name) === index) return [];
    return [{ path: ["roots", index, "name"], message: `two roots are called ${quote(name)}`, help: "rename one" }];
  });
}

function mistakesIn(config: Config, customRules: readonly Rule[]): Mistake[] {
  const rules = indexBy([...RULE_HELP, ...customRules], ({ id }) => id);
  const mistakes: Mistake[] = [];
  const checkId = (id: string, at: Mistake["path"]): void => {
    if (rules.has(id)) return;
    const help = `${didYouMean(id, [...rules.keys()])}\`rocketmq-iac explain\` lists them`;
    mistakes.push({ path: at, message: `there is no rule ${quote(id)}`, help });
  };
  for (const [id, level] of Object.entries(config.rules ?? {})) {
    checkId(id, ["rules", id]);
    if (!rules.get(id)?.fixed || level === "error") continue;
    const help = "the service refuses what it finds, or drops messages";
    mistakes.push({ path: ["rules", id], message: `${id} is a fixed rule and cannot be lowered`, help });
  }
  mistakes.push(...repeatedRootNames(config));
  config.waivers?.forEach(({ rule }, index) => checkId(rule, ["waivers", index, "rule"]));
  return mistakes;
}

function withBuiltInRules(rules: readonly Rule[], origin: string): Rule[] {
  const ids = [...RULE_HELP, ...rules].map(({ id }) => id);
  const taken = ids.find((id, index) => ids.indexOf(id) !== index);
  if (taken !== undefined) throw new InputError(origin, `two rules have the id ${quote(taken)}`);
  return [...RULES, ...rules];
}

export function loadSettings({
  config: file = findConfig(),
  rules = [],
  allowDestroy,
  onlyNew,
}: SettingsOptions = {}): Settings {
  if (!file) return { config: {}, rules: withBuiltInRules(rules, "rules"), allowDestroy, onlyNew };
  const { config, source } = readConfig(file);
  const custom = [
    ...rules,
    ...(config.customRules ?? []).flatMap((module) => loadRules(path.resolve(path.dirname(file), module))),
  ];
  const mistakes = mistakesIn(config, custom);
  if (mistakes.length > 0) throw configError(source, mistakes);
  return { config, configFile: source, rules: withBuiltInRules(custom, source.file), allowDestroy, onlyNew };
}

/** The settings for some inputs. Unless the options name a configuration, it is looked for from the inputs. */
export function settingsFor(inputs: readonly string[], options: SettingsOptions): Settings {
  if (options.config !== undefined) return loadSettings(options);
  const { file, unread } = chooseConfig(inputs);
  return { ...loadSettings({ ...options, config: file ?? false }), unreadConfigFiles: unread.map(displayPath) };
}
