import { Option } from "commander";
import { reviewLive, type LiveCheckOptions } from "../../review-live";
import { hasErrors, type Review } from "../../model/finding";
import { InputError } from "../../support/input-error";
import { disk } from "../../io/files";
import { applyFixes, printFixes } from "../fix";
import { liveOption, withProgress } from "../live";
import { againstOption, configOption, firstDeployOption, PATHS, type DefineCommand } from "../options";
import { varFileOption, varOption } from "../variable-options";
import { EXIT } from "../output";
import { addReportOptions, writeReports, type ReportFlags } from "../reports";

const USUAL_PATHS = ["cdktf.out", "rocketmq.yaml", "rocketmq.yml"];

type CheckFlags = LiveCheckOptions & ReportFlags & { readonly fix?: boolean; readonly diff?: boolean };

export function orUsualPath(paths: readonly string[]): readonly string[] {
  const found = paths.length > 0 ? paths : USUAL_PATHS.filter((each) => disk.kindOf(each)).slice(0, 1);
  if (found.length === 0)
    throw new InputError(
      ".",
      "it has no cdktf.out or rocketmq.yaml; name a manifest, Terraform JSON, a plan or a state",
    );
  return found;
}

async function checkCommand(paths: readonly string[], flags: CheckFlags): Promise<number> {
  const makeReview = (): Promise<Review> => reviewLive(orUsualPath(paths), withProgress(flags));
  const result = await (flags.fix && !flags.diff ? applyFixes(makeReview) : makeReview());
  if (flags.diff) printFixes(result);
  else writeReports(result, flags);
  return hasErrors(result.report) ? EXIT.errors : EXIT.clean;
}

export const defineCheck: DefineCommand = (program, run) => {
  addReportOptions(program.command("check"))
    .description("check a configuration or a change")
    .argument("[paths...]", `${PATHS} (default: cdktf.out or rocketmq.yaml)`)
    .addOption(againstOption())
    .addOption(firstDeployOption())
    .addOption(liveOption())
    .addOption(varFileOption())
    .addOption(varOption())
    .addOption(configOption())
    .option("--source <folder>", "the .tf files behind a plan (default: beside the plan, or here)")
    .option("--allow-destroy", "accept a destroy plan, or a stack that is removed whole")
    .option("--fix", "make the edits that change nothing in the cloud, in HCL and manifests")
    .addOption(
      new Option("--diff", "print those edits as a diff, and make none").conflicts(["format", "output", "report"]),
    )
    .action(run(checkCommand));
};
