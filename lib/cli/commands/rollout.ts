import { judge, type Judgement } from "../../check/judge";
import { settingsFor } from "../../check/settings";
import { appWithItsStates } from "../../inputs/baseline/app-states";
import { isCompared } from "../../inputs/pairing";
import { isApp, runApp } from "../../inputs/run-app";
import { disk } from "../../io/files";
import { TOOL } from "../../report/common";
import { formatSteps } from "../../report/steps";
import { formatFindings } from "../../report/text";
import { judgePaths, type CheckOptions } from "../../review";
import { shellWord } from "../../support/shell-word";
import { adviceOnObstacles } from "../../rollout/obstacle-advice";
import { resizeAdvice } from "../../rollout/resize";
import { rolloutOf } from "../../rollout/rollout";
import { stillToApprove, type RolloutStep } from "../../rollout/step";
import { describePatch } from "../../rollout/wording";
import { InputError } from "../../support/input-error";
import { counted } from "../../support/words";
import { pathsAndOptions } from "../default-paths";
import { againstOption, configOption, FILES_HELP, firstDeployOption, type DefineCommand } from "../options";
import { emit, EXIT, formatOptions } from "../output";
import { writeSteps } from "../step-files";
import { varFileOption, varOption } from "../variable-options";

type RolloutFlags = CheckOptions & { readonly out?: string };

/** An app is run first, and compared with its own states unless a baseline is given. */
function judgeChange(paths: readonly string[], flags: RolloutFlags): Judgement {
  const [first = "."] = paths;
  if (paths.length > 1 || !isApp(first)) return judgePaths(...pathsAndOptions(paths, flags));
  const output = runApp(first);
  if (flags.against) return judgePaths(output, flags);
  return judge(appWithItsStates(output, flags), settingsFor([first], flags));
}

function assertHasBaseline({ pairs }: Judgement, command: string, flags: RolloutFlags): void {
  const plan = pairs.find(({ after }) => after.kind === "plan");
  if (plan && flags.out !== undefined)
    throw new InputError(
      plan.after.file,
      "a plan does not hold its source, so there is nothing to write; leave out --out",
    );
  if (plan || flags.against || pairs.some(isCompared)) return;
  throw new InputError(
    pairs[0]?.after.file ?? ".",
    `a rollout starts from what is deployed; run \`${command} --against git:REF\`, or give --against the output of \`terraform state pull\``,
  );
}

function describeSteps(steps: readonly RolloutStep[], isInFiles: boolean): string[] {
  const parts = [formatSteps(steps)];
  if (steps.some(({ edits }) => edits.length > 0))
    parts.unshift("Each step is the wanted configuration with the edits listed. Apply one fully before the next.");
  const patch = steps[0]?.patch;
  return patch && !isInFiles ? [...parts, describePatch(patch)] : parts;
}

function describeFiles(steps: readonly RolloutStep[], folder: string): string {
  const wrote = `Wrote ${counted(steps.length, "step")} to ${disk.label(folder)}.`;
  return steps.some(({ stacks }) => stacks?.length)
    ? `${wrote} Apply each where Terraform finds the stack's state.`
    : `${wrote} Each patch is against the wanted source: \`git apply\` it, deploy, and undo it with \`git apply -R\`.`;
}

function emitParagraphs(paragraphs: readonly string[]): void {
  emit(paragraphs.map((text) => (text.endsWith("\n") ? text : `${text}\n`)).join("\n"));
}

function rolloutCommand(paths: readonly string[], flags: RolloutFlags): number {
  const command = [TOOL, "rollout", ...paths.map(shellWord)].join(" ");
  const judgement = judgeChange(paths, flags);
  assertHasBaseline(judgement, command, flags);
  const { steps, obstacles } = rolloutOf(judgement);
  if (obstacles.length > 0) {
    const advice = `${adviceOnObstacles(judgement, obstacles)} Then run \`${command}\` again with the same options.`;
    emitParagraphs([formatFindings(obstacles, formatOptions()), advice]);
    return EXIT.errors;
  }
  const paragraphs = describeSteps(steps, flags.out !== undefined);
  const unapproved = stillToApprove(steps, judgement);
  if (unapproved.length > 0) {
    paragraphs.unshift(...resizeAdvice(judgement.change));
    paragraphs.push("Still to approve:", formatFindings(unapproved, formatOptions()));
    paragraphs.push(`Add each approval, and run \`${command}\` again with the same options.`);
  }
  if (flags.out !== undefined) {
    writeSteps(flags.out, steps);
    paragraphs.push(describeFiles(steps, flags.out));
  }
  emitParagraphs(paragraphs);
  return unapproved.length > 0 ? EXIT.errors : EXIT.clean;
}

export const defineRollout: DefineCommand = (program, run) => {
  program
    .command("rollout")
    .description("print the safe steps of a refused change, to apply by hand")
    .argument("[paths...]", `an app's folder, ${FILES_HELP} (default: the app or manifest here, or every root below)`)
    .addOption(againstOption())
    .addOption(firstDeployOption())
    .option("--out <folder>", "write each step to this folder, as Terraform JSON or as a patch")
    .addOption(varFileOption())
    .addOption(varOption())
    .addOption(configOption())
    .action(run(rolloutCommand));
};
