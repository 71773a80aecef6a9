import { Option } from "commander";
import { reviewLive, type LiveCheckOptions } from "../../review-live";
import { hasErrors, type Review } from "../../model/finding";
import { pathsAndOptions } from "../default-paths";
import { applyFixes, printFixes } from "../fix";
import { liveOption } from "../live-options";
import {
  againstOption,
  allowDestroyOption,
  configOption,
  firstDeployOption,
  onlyNewOption,
  PATHS_HELP,
  type DefineCommand,
} from "../options";
import { varFileOption, varOption } from "../variable-options";
import { EXIT } from "../output";
import { addReportOptions, writeReports, type ReportFlags } from "../reports";

type CheckFlags = LiveCheckOptions & ReportFlags & { readonly fix?: boolean; readonly diff?: boolean };

async function checkCommand(paths: readonly string[], flags: CheckFlags): Promise<number> {
  const makeReview = (): Promise<Review> => reviewLive(...pathsAndOptions(paths, flags));
  const result = await (flags.fix && !flags.diff ? applyFixes(makeReview) : makeReview());
  if (flags.diff) printFixes(result);
  else writeReports(result, flags);
  return hasErrors(result.report) ? EXIT.errors : EXIT.clean;
}

export const defineCheck: DefineCommand = (program, run) => {
  addReportOptions(program.command("check"))
    .description("check a configuration or a change")
    .argument("[paths...]", PATHS_HELP)
    .addOption(againstOption())
    .addOption(firstDeployOption())
    .addOption(liveOption())
    .addOption(varFileOption())
    .addOption(varOption())
    .addOption(configOption())
    .option("--source <folder>", "the .tf files that a plan was made from (default: beside the plan, or here)")
    .addOption(onlyNewOption())
    .addOption(allowDestroyOption())
    .option("--fix", "fix findings in .tf files and manifests, where that changes nothing in the cloud")
    .addOption(
      new Option("--diff", "print the edits of --fix as a diff, and change no file").conflicts([
        "format",
        "output",
        "report",
      ]),
    )
    .action(run(checkCommand));
};
