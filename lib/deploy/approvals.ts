import { Entries } from "../check/excuses/entries";
import type { Judgement } from "../check/judge";
import type { Finding } from "../model/finding";
import { isTemporary } from "../rollout/find-edits";
import { resizeAdvice } from "../rollout/resize";
import type { RolloutStep } from "../rollout/step";
import { dataLoss } from "../rules/data-loss";
import { Refusal } from "./stop";

/** Stops before a loss. That pause is when a team drains the topic. */
export function assertApproved(unapproved: readonly Finding[], { change }: Judgement): void {
  if (unapproved.length === 0) return;
  const advice = "This would lose data. Drain what it destroys, and add the approval above.";
  throw new Refusal([...resizeAdvice(change), advice].join("\n\n"), unapproved);
}

/**
 * A temporary topic goes with the approval of the replacement that it served. With no approval at all, that
 * replacement was given up during the pause, and the topic holds the dead letters since then.
 */
function abandonedTemporaryTopics({ change, report, settings }: Judgement): Finding[] {
  const temporary = new Set(change.before.topics.filter(isTemporary).map(({ address }) => address));
  if (temporary.size === 0 || new Entries("approvals", change.stacks, settings.config).all.length > 0) return [];
  return report.findings
    .filter(({ rule, resource }) => rule === dataLoss.id && temporary.has(resource))
    .map((finding) => ({ ...finding, severity: "error" }));
}

export function assertStepsApproved(steps: readonly RolloutStep[], whole: Judgement): void {
  assertApproved(
    steps.flatMap(({ unapproved }) => unapproved),
    whole,
  );
  const losses = new Set(steps.flatMap(({ loses }) => loses));
  assertApproved(
    abandonedTemporaryTopics(whole).filter(({ message }) => losses.has(message)),
    whole,
  );
}
