import type { Judgement } from "../check/judge";
import type { Settings } from "../check/settings";
import { isDestroyed } from "../model/resource";
import { TOPIC } from "../model/resource-types";
import { blockingErrors, stepErrors } from "../rollout/obstacles";
import { stepSettings } from "../rollout/rollout";
import { unapprovedLosses } from "../rollout/step";
import { counted, quote } from "../support/words";
import { assertApproved } from "./approvals";
import type { Plan } from "./engine";
import type { StackRunner } from "./stack-runner";
import type { Stacks } from "./stacks";
import { Failure, Refusal } from "./stop";

export interface StepToCheck {
  readonly stacks: Stacks;
  readonly runner: StackRunner;
  readonly plan: Plan;
  readonly settings: Settings;
  /** Whether the deploy ends with this apply. Until then, rules that give advice see only a part of the result. */
  readonly isLast: boolean;
}

/** A group in a stack whose state is not at hand may name the topic. */
function assertEveryStateWasRead({ unreadable }: Stacks, { change }: Judgement): void {
  const [first] = unreadable;
  const destroysTopic = change.stacks.some(({ resources }) =>
    resources.some((resource) => resource.type === TOPIC && isDestroyed(resource)),
  );
  if (!first || !destroysTopic) return;
  const [name, reason] = first;
  throw new Failure(
    `This step destroys a topic, and a group of stack ${quote(name)} may name it. That stack's state could not be read: ${reason}. Make it readable.`,
  );
}

/** The last check before an apply: the rules on the very plan that will be applied, with every stack's state. */
export function checkStep({ stacks, runner, plan, settings, isLast }: StepToCheck): Judgement {
  const judgement = stacks.judgePlan(runner, plan, stepSettings(settings));
  const errors = isLast ? blockingErrors(judgement) : stepErrors(judgement);
  if (errors.length > 0) throw new Refusal(`The real plan has ${counted(errors.length, "error")} to fix.`, errors);
  assertApproved(unapprovedLosses(judgement), judgement);
  assertEveryStateWasRead(stacks, judgement);
  if (plan.refusal !== undefined) {
    const advice = "The protection refuses this plan. Approve the loss of the resource that the error above names.";
    throw new Refusal(`${plan.refusal.trim()}\n\n${advice}`);
  }
  return judgement;
}
