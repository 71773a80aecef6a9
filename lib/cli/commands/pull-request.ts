import { withPullRequest, type PullRequestOptions } from "../../check/pull-request";
import { hasErrors } from "../../model/finding";
import { reviewOf } from "../../review";
import { allowDestroyOption, configOption, firstDeployOption, onlyNewOption, type DefineCommand } from "../options";
import { EXIT } from "../output";
import { addReportOptions, writeReports, type ReportFlags } from "../reports";
import { varFileOption, varOption } from "../variable-options";

function pullRequestCommand(paths: readonly string[], flags: PullRequestOptions & ReportFlags): number {
  return withPullRequest(paths, flags, (judgement) => {
    const review = reviewOf(judgement);
    writeReports(review, flags);
    return hasErrors(review.report) ? EXIT.errors : EXIT.clean;
  });
}

export const definePullRequest: DefineCommand = (program, run) => {
  addReportOptions(program.command("pull-request"))
    .description("check a pull request against its base commit; apps are run for this")
    .argument("[paths...]", "apps, manifests or Terraform folders (default: all that are found here and below)")
    .option("--base <commit>", "the commit to compare with (default: the one that GitHub or GitLab names)")
    .option("--install <command>", "the command that installs an app's packages", "npm ci")
    .option("--synth <command>", "the command that runs an app (default: the one in its cdktf.json)")
    .addOption(firstDeployOption())
    .addOption(varFileOption())
    .addOption(varOption())
    .addOption(configOption())
    .addOption(onlyNewOption())
    .addOption(allowDestroyOption())
    .action(run(pullRequestCommand));
};
