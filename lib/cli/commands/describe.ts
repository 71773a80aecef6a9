import { judgePathsLive, type LiveCheckOptions } from "../../review-live";
import { assertPoliciesWereRead } from "../../check/live/failed-calls";
import { loadSettings, type SettingsOptions } from "../../check/settings";
import { budgetOf } from "../../service/budget";
import { InputError } from "../../support/input-error";
import { didYouMean } from "../../support/words";
import { manifestMistakes } from "../../inputs/pairing";
import { formatBudget } from "../../report/budget";
import { asJson } from "../../report/common";
import { diagramOf } from "../../report/diagram";
import { formatDot } from "../../report/dot";
import { formatMermaid } from "../../report/mermaid";
import { formatRule, formatRuleList } from "../../report/rule-help";
import { formatFindings } from "../../report/text";
import { waiverUnused } from "../../rules/waiver-unused";
import { inputsOf } from "./check";
import {
  againstOption,
  choiceOption,
  configOption,
  firstDeployOption,
  outputOption,
  PATHS,
  type DefineCommand,
} from "../options";
import { varFileOption, varOption } from "../variable-options";
import { liveOption } from "../live";
import { emit, EXIT } from "../output";

type Flags<Format> = LiveCheckOptions & { readonly format: Format; readonly output?: string };

async function budgetCommand(paths: readonly string[], flags: Flags<"text" | "json">): Promise<number> {
  const { change, pairs } = await judgePathsLive(...inputsOf(paths, flags));
  // Figures worked out around a mistyped value would look right and be wrong.
  const mistakes = manifestMistakes(pairs);
  if (mistakes[0]) throw new InputError(mistakes[0].file, `the manifest is not valid\n\n${formatFindings(mistakes)}`);
  assertPoliciesWereRead(change.after);
  const budget = budgetOf(change.after);
  emit(flags.format === "json" ? asJson(budget) : formatBudget(budget), flags.output);
  return EXIT.clean;
}

async function graphCommand(paths: readonly string[], flags: Flags<"mermaid" | "dot">): Promise<number> {
  const { change, report } = await judgePathsLive(...inputsOf(paths, flags));
  const diagram = diagramOf(change, report.findings);
  emit(flags.format === "dot" ? formatDot(diagram) : formatMermaid(diagram), flags.output);
  return EXIT.clean;
}

function explainCommand(id: string | undefined, flags: SettingsOptions): number {
  const rules = [...loadSettings(flags).rules, waiverUnused];
  const rule = rules.find((each) => each.id === id?.toLowerCase());
  if (id !== undefined && !rule) {
    throw new InputError(
      id,
      `no such rule; ${didYouMean(
        id,
        rules.map((each) => each.id),
      )}\`rocketmq-iac explain\` lists them`,
    );
  }
  emit(rule ? formatRule(rule) : formatRuleList(rules));
  return EXIT.clean;
}

export const defineBudget: DefineCommand = (program, run) => {
  program
    .command("budget")
    .description("work out blocking times, retry schedules and TPS")
    .argument("[paths...]", PATHS)
    .addOption(choiceOption("--format <name>", "tables or JSON", ["text", "json"]))
    .addOption(outputOption())
    .addOption(varFileOption())
    .addOption(varOption())
    .addOption(configOption())
    .action(run(budgetCommand));
};

export const defineGraph: DefineCommand = (program, run) => {
  program
    .command("graph")
    .description("draw producers, topics, groups and dead letters, with faults marked")
    .argument("[paths...]", PATHS)
    .addOption(choiceOption("--format <name>", "the diagram's syntax", ["mermaid", "dot"]))
    .addOption(againstOption())
    .addOption(firstDeployOption())
    .addOption(liveOption())
    .addOption(outputOption())
    .addOption(varFileOption())
    .addOption(varOption())
    .addOption(configOption())
    .action(run(graphCommand));
};

export const defineExplain: DefineCommand = (program, run) => {
  program
    .command("explain")
    .description("list the rules, or explain one")
    .argument("[rule]", "a rule's id")
    .addOption(configOption())
    .action(run(explainCommand));
};
