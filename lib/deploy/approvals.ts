import { Entries } from "../check/excuses/entries";
import type { Judgement } from "../check/judge";
import type { Finding } from "../model/finding";
import type { Topic } from "../model/topology";
import { resizeAdvice } from "../rollout/resize";
import type { RolloutStep } from "../rollout/step";
import { originalsOfTemporary } from "../rollout/temporary-topics";
import { dataLoss } from "../rules/data-loss";
import { Refusal } from "./errors";

/** Stops before a loss. That pause is when a team drains the topic. */
export function assertApproved(unapproved: readonly Finding[], { change }: Judgement): void {
  if (unapproved.length === 0) return;
  const advice = "This would lose data. Drain what it destroys, and add the approval above.";
  throw new Refusal([...resizeAdvice(change), advice].join("\n\n"), unapproved);
}

/**
 * The approval of a replacement also covers its temporary topic. With no such approval, the replacement was given up
 * during the pause, and the temporary topic holds the dead letters that arrived since then.
 */
function abandonedTemporaryTopics({ change, report, settings }: Judgement): Finding[] {
  const originalsByTopic = originalsOfTemporary(change.before.topics);
  if (originalsByTopic.size === 0) return [];
  const approvals = new Entries("approvals", change.stacks, settings.config);
  const hasApproval = (topic: Topic): boolean =>
    approvals.about(topic).length + approvals.about(topic.instance).length > 0;
  const abandoned = new Set<string>();
  for (const [{ address }, originals] of originalsByTopic) {
    // A topic that was replaced under another name is gone, so nothing shows which approval was for it.
    const isCovered = originals.length > 0 ? originals.some(hasApproval) : approvals.all.length > 0;
    if (!isCovered) abandoned.add(address);
  }
  return report.findings
    .filter(({ rule, resource }) => rule === dataLoss.id && abandoned.has(resource))
    .map((finding) => ({ ...finding, severity: "error" }));
}

export function assertStepsApproved(steps: readonly RolloutStep[], whole: Judgement): void {
  const unapproved = steps.flatMap((step) => step.unapproved);
  assertApproved(unapproved, whole);
  const losses = new Set(steps.flatMap(({ loses }) => loses));
  const abandoned = abandonedTemporaryTopics(whole).filter(({ message }) => losses.has(message));
  assertApproved(abandoned, whole);
}
