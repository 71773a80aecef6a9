import { loadSettings, type SettingsOptions } from "../../check/settings";
import { formatRule, formatRuleList } from "../../report/rule-help";
import { waiverUnused } from "../../rules/waiver-unused";
import { InputError } from "../../support/input-error";
import { didYouMean } from "../../support/words";
import { configOption, type DefineCommand } from "../options";
import { emit, EXIT } from "../output";

function explainCommand(id: string | undefined, flags: SettingsOptions): number {
  const rules = [...loadSettings(flags).rules, waiverUnused];
  const rule = rules.find((each) => each.id === id?.toLowerCase());
  if (id !== undefined && !rule) {
    const ids = rules.map((each) => each.id);
    throw new InputError(id, `no such rule; ${didYouMean(id, ids)}\`rocketmq-iac explain\` lists them`);
  }
  emit(rule ? formatRule(rule) : formatRuleList(rules));
  return EXIT.clean;
}

export const defineExplain: DefineCommand = (program, run) => {
  program
    .command("explain")
    .description("list the rules, or explain one")
    .argument("[rule]", "a rule's id, such as data-loss")
    .addOption(configOption())
    .action(run(explainCommand));
};
