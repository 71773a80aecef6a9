import path from "node:path";
import { indexBy } from "../support/collections";
import { InputError } from "../support/input-error";
import type { Rule } from "../model/rule";
import { isRecord, recordOf } from "../model/values";
import { didYouMean, quote } from "../support/words";
import type { Config } from "../model/config";
import { findConfig } from "../io/paths";
import { configError, readConfig } from "./config-file";
import { disk, noteRead } from "../io/files";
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

function mistakesIn(config: Config, rules: readonly Rule[]): Mistake[] {
  const help = indexBy([...RULE_HELP, ...rules], ({ id }) => id);
  const unknownRule = (id: string, at: Mistake["path"]): Mistake[] =>
    help.has(id)
      ? []
      : [
          {
            path: at,
            message: `there is no rule ${quote(id)}`,
            help: `${didYouMean(id, [...help.keys()])}\`rocketmq-iac explain\` lists them`,
          },
        ];
  return [
    ...Object.entries(config.rules ?? {}).flatMap(([id, level]) => {
      if (!help.get(id)?.fixed || level === "error") return unknownRule(id, ["rules", id]);
      return [
        {
          path: ["rules", id],
          message: `${id} is a fixed rule and cannot be lowered`,
          help: "the service refuses what it finds, or drops messages",
        },
      ];
    }),
    ...repeatedRootNames(config),
    ...(config.waivers ?? []).flatMap(({ rule }, index) => unknownRule(rule, ["waivers", index, "rule"])),
  ];
}

function withOurs(rules: readonly Rule[], origin: string): Rule[] {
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
  if (!file) return { config: {}, rules: withOurs(rules, "rules"), allowDestroy, onlyNew };
  const { config, source } = readConfig(file);
  const custom = [
    ...rules,
    ...(config.customRules ?? []).flatMap((module) => loadRules(path.resolve(path.dirname(file), module))),
  ];
  const mistakes = mistakesIn(config, custom);
  if (mistakes.length > 0) throw configError(source, mistakes);
  return { config, configFile: source, rules: withOurs(custom, source.file), allowDestroy, onlyNew };
}
