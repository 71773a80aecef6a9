import { Option } from "commander";
import { reviewLive, type LiveCheckOptions } from "../../review-live";
import { hasErrors, type Review } from "../../model/finding";
import { MANIFEST_NAMES } from "../../model/config";
import { disk } from "../../io/files";
import { applyFixes, printFixes } from "../fix";
import { liveOption, withProgress } from "../live";
import {
  againstOption,
  allowDestroyOption,
  configOption,
  firstDeployOption,
  onlyNewOption,
  PATHS,
  type DefineCommand,
} from "../options";
import { varFileOption, varOption } from "../variable-options";
import { EXIT } from "../output";
import { addReportOptions, writeReports, type ReportFlags } from "../reports";

const USUAL_PATHS = ["cdktf.out", ...MANIFEST_NAMES];

type CheckFlags = LiveCheckOptions & ReportFlags & { readonly fix?: boolean; readonly diff?: boolean };

/** With no path, the app or the manifest that is here, or else every root below. */
export function inputsOf(paths: readonly string[], flags: LiveCheckOptions): [readonly string[], LiveCheckOptions] {
  const found = paths.length > 0 ? paths : USUAL_PATHS.filter((each) => disk.kindOf(each)).slice(0, 1);
  return found.length > 0 ? [found, withProgress(flags)] : [["."], { ...withProgress(flags), recursive: true }];
}

async function checkCommand(paths: readonly string[], flags: CheckFlags): Promise<number> {
  const makeReview = (): Promise<Review> => reviewLive(...inputsOf(paths, flags));
  const result = await (flags.fix && !flags.diff ? applyFixes(makeReview) : makeReview());
  if (flags.diff) printFixes(result);
  else writeReports(result, flags);
  return hasErrors(result.report) ? EXIT.errors : EXIT.clean;
}

export const defineCheck: DefineCommand = (program, run) => {
  addReportOptions(program.command("check"))
    .description("check a configuration or a change")
    .argument("[paths...]", `${PATHS} (default: cdktf.out, rocketmq.yaml, or every root below)`)
    .addOption(againstOption())
    .addOption(firstDeployOption())
    .addOption(liveOption())
    .addOption(varFileOption())
    .addOption(varOption())
    .addOption(configOption())
    .option("--source <folder>", "the .tf files behind a plan (default: beside the plan, or here)")
    .addOption(onlyNewOption())
    .addOption(allowDestroyOption())
    .option("--fix", "make the edits that change nothing in the cloud, in HCL and manifests")
    .addOption(
      new Option("--diff", "print those edits as a diff, and make none").conflicts(["format", "output", "report"]),
    )
    .action(run(checkCommand));
};
