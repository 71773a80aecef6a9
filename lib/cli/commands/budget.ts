import { assertPoliciesWereRead } from "../../check/live/failed-calls";
import { manifestMistakes } from "../../inputs/pairing";
import { formatBudget } from "../../report/budget";
import { asJson } from "../../report/common";
import { formatFindings } from "../../report/text";
import { judgePathsLive, type LiveCheckOptions } from "../../review-live";
import { budgetOf } from "../../service/budget";
import { InputError } from "../../support/input-error";
import { pathsAndOptions } from "../default-paths";
import { choiceOption, configOption, outputOption, PATHS_HELP, type DefineCommand } from "../options";
import { emit, EXIT } from "../output";
import { varFileOption, varOption } from "../variable-options";

interface BudgetFlags extends LiveCheckOptions {
  readonly format: "text" | "json";
  readonly output?: string;
}

async function budgetCommand(paths: readonly string[], flags: BudgetFlags): Promise<number> {
  const { change, pairs } = await judgePathsLive(...pathsAndOptions(paths, flags));
  // With a mistyped value, the figures would look right and be wrong.
  const mistakes = manifestMistakes(pairs);
  if (mistakes[0]) throw new InputError(mistakes[0].file, `the manifest is not valid\n\n${formatFindings(mistakes)}`);
  assertPoliciesWereRead(change.after);
  const budget = budgetOf(change.after);
  emit(flags.format === "json" ? asJson(budget) : formatBudget(budget), flags.output);
  return EXIT.clean;
}

export const defineBudget: DefineCommand = (program, run) => {
  program
    .command("budget")
    .description("calculate how long a send can block, the retry schedules and the TPS")
    .argument("[paths...]", PATHS_HELP)
    .addOption(choiceOption("--format <name>", "print tables or JSON", ["text", "json"]))
    .addOption(outputOption())
    .addOption(varFileOption())
    .addOption(varOption())
    .addOption(configOption())
    .action(run(budgetCommand));
};
