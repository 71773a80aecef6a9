import { judgePaths, type CheckOptions } from "../../review";
import { rolloutOf } from "../../rollout/rollout";
import { InputError } from "../../support/input-error";
import { counted } from "../../support/words";
import { disk } from "../../io/files";
import { formatSteps } from "../../report/steps";
import { formatFindings } from "../../report/text";
import { dataLoss } from "../../rules/data-loss";
import { againstOption, configOption, PATHS, type DefineCommand } from "../options";
import { varFileOption, varOption } from "../variable-options";
import { emit, EXIT, formatOptions } from "../output";
import { writeSteps } from "../step-files";

function rolloutCommand(paths: readonly string[], flags: CheckOptions & { out?: string }): number {
  const judgement = judgePaths(paths, flags);
  const { pairs, report } = judgement;
  const file = disk.label(paths[0] ?? "");
  const isPlan = pairs.some(({ after }) => after.kind === "plan");
  if (!isPlan && !pairs.some(({ before }) => before) && !flags.against) {
    throw new InputError(
      file,
      "a rollout starts from what is deployed; add --against with a state, an older configuration or git:REF",
    );
  }
  if (isPlan && flags.out !== undefined)
    throw new InputError(file, "a plan does not hold its source, so there is nothing to write; leave out --out");

  const { steps, obstacles } = rolloutOf(judgement);
  if (obstacles.length > 0) {
    emit(
      `${formatFindings(obstacles, formatOptions())}\n\nNo order of steps gets past ${counted(obstacles.length, "error")}; fix the configuration first.\n`,
    );
    return EXIT.errors;
  }
  if (flags.out !== undefined) writeSteps(flags.out, steps);
  const unapproved = report.findings.filter(({ rule, severity }) => rule === dataLoss.id && severity === "error");
  const parts = [
    steps.some(({ edits }) => edits.length > 0) &&
      "Each step is the wanted configuration with the edits listed. Apply one fully before the next.\n",
    formatSteps(steps),
    unapproved.length > 0 && `Still to approve:\n\n${formatFindings(unapproved, formatOptions())}\n`,
    flags.out !== undefined &&
      `Wrote ${counted(steps.length, "step")} to ${disk.label(flags.out)}. Apply each where Terraform finds the stack's state.\n`,
  ];
  emit(parts.filter(Boolean).join("\n"));
  return unapproved.length > 0 ? EXIT.errors : EXIT.clean;
}

export const defineRollout: DefineCommand = (program, run) => {
  program
    .command("rollout")
    .description("split a refused change into steps that are safe")
    .argument("<paths...>", PATHS)
    .addOption(againstOption())
    .option("--out <folder>", "write each step there as Terraform JSON")
    .addOption(varFileOption())
    .addOption(varOption())
    .addOption(configOption())
    .action(run(rolloutCommand));
};
