import { reviewLive, type LiveCheckOptions } from "../../review-live";
import { hasErrors } from "../../model/finding";
import { InputError } from "../../support/input-error";
import { disk } from "../../io/files";
import { liveOption, withProgress } from "../live";
import { againstOption, configOption, firstDeployOption, PATHS, type DefineCommand } from "../options";
import { varFileOption, varOption } from "../variable-options";
import { EXIT } from "../output";
import { addReportOptions, writeReports, type ReportFlags } from "../reports";

const USUAL_PATHS = ["cdktf.out", "rocketmq.yaml", "rocketmq.yml"];

type CheckFlags = LiveCheckOptions & ReportFlags;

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
  const result = await reviewLive(orUsualPath(paths), withProgress(flags));
  writeReports(result, flags);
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
    .action(run(checkCommand));
};
