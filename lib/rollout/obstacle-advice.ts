import { blockedDeletionsOf, type Deletion } from "../analysis/obligations";
import type { Judgement } from "../check/judge";
import type { Finding } from "../model/finding";
import type { Change } from "../model/topology";
import { TARGET_PATH } from "../service/provider";
import { unique } from "../support/collections";
import { shellWord } from "../support/shell-word";
import { counted, joined, named } from "../support/words";
import { stuckGroupsOf } from "./find-edits";

function adviceOnStuckGroups(change: Change): string | undefined {
  const stuck = unique(stuckGroupsOf(change));
  if (stuck.length === 0) return undefined;
  return `First change the dead-letter policy of ${named("group", stuck)} where that is declared, and keep it managed until that is applied.`;
}

function adviceOnTaint(blocked: readonly Deletion[]): string | undefined {
  const resources = unique(blocked.flatMap(({ topic }) => [topic.instance.resource, topic.resource]));
  const commands = resources.flatMap((resource) =>
    resource?.tainted ? `\`terraform untaint ${shellWord(resource.address)}\`` : [],
  );
  return commands.length > 0
    ? `No step can keep a resource that is tainted. First run ${joined(commands)}.`
    : undefined;
}

function adviceOnIgnoredPolicies(blocked: readonly Deletion[]): string | undefined {
  const groups = blocked.flatMap(({ blockers }) => blockers.filter(({ reason }) => reason === "still-named"));
  const ignoring = groups
    .map(({ group }) => group)
    .filter(({ resource }) => !resource.isFromStateOnly)
    .filter(({ resource }) => resource.stack.references.isWritten(resource, TARGET_PATH) === false);
  if (ignoring.length === 0) return undefined;
  return `No step can change a policy that Terraform ignores. First remove consume_retry_policy from the ignore_changes of ${named("group", ignoring)}.`;
}

/** What to do about a change for which no steps were found. */
export function adviceOnObstacles({ change }: Judgement, errors: readonly Finding[]): string {
  const blocked = blockedDeletionsOf(change);
  const advice = adviceOnStuckGroups(change) ?? adviceOnTaint(blocked) ?? adviceOnIgnoredPolicies(blocked);
  return `No order of steps gets past ${counted(errors.length, "error")}. ${advice ?? "Follow the help above."}`;
}
