import { disk, readText } from "../../io/files";
import { git, gitLine } from "../../io/git";
import { parseJson } from "../../io/json";
import { own, stringOf } from "../../model/values";
import { InputError } from "../../support/input-error";
import { repositoryOf } from "../baseline/commit";

/** GitHub and GitLab give this in place of a commit for the first push of a branch. */
const NO_COMMIT = /^0*$/;

function baseOnGitHub(): unknown {
  const file = process.env.GITHUB_EVENT_PATH;
  if (!file) return undefined;
  const [event] = parseJson(disk.label(file), readText(disk, file));
  const ofPullRequest = own(own(own(event, "pull_request"), "base"), "sha");
  return ofPullRequest ?? own(own(event, "merge_group"), "base_sha") ?? own(event, "before");
}

/** A merged results pipeline checks the merge, so its base is the tip of the target branch. */
function baseOnGitLab(): string | undefined {
  const { CI_MERGE_REQUEST_TARGET_BRANCH_SHA, CI_MERGE_REQUEST_DIFF_BASE_SHA, CI_COMMIT_BEFORE_SHA } = process.env;
  return CI_MERGE_REQUEST_TARGET_BRANCH_SHA || CI_MERGE_REQUEST_DIFF_BASE_SHA || CI_COMMIT_BEFORE_SHA;
}

/** The commit to compare with: the one given, or else the one that the CI system names. A shallow clone fetches it. */
export function findBase(given: string | undefined): string {
  const ref = given || stringOf(baseOnGitHub()) || baseOnGitLab() || "";
  if (NO_COMMIT.test(ref))
    throw new InputError("--base", "there is no base commit; run this for a pull request, or name one");
  if (!repositoryOf(".")) throw new InputError(".", "it is not in a git repository");
  if (gitLine(".", ["rev-parse", "--verify", "--end-of-options", `${ref}^{commit}`])) return ref;
  // A depth would make a whole clone shallow.
  const depth = gitLine(".", ["rev-parse", "--is-shallow-repository"]) === "true" ? ["--depth=1"] : [];
  const isFetched = git(".", ["fetch", "--quiet", "--no-tags", ...depth, "origin", "--", ref.replace(/^origin\//, "")]);
  const id = isFetched && gitLine(".", ["rev-parse", "FETCH_HEAD"]);
  if (id) return id;
  throw new InputError(
    ref,
    "this commit is not in the clone and could not be fetched; check out with fetch-depth: 0, or GIT_DEPTH: 0",
  );
}
