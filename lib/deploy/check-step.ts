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
import type { AllStacks } from "./all-stacks";
import { Failure, Refusal } from "./errors";

export interface StepToCheck {
  readonly stacks: AllStacks;
  readonly runner: StackRunner;
  readonly plan: Plan;
  readonly settings: Settings;
  /** Whether the deploy ends with this apply. Until then, rules that give advice see only a part of the result. */
  readonly isLast: boolean;
}

/** A group in a stack whose state could not be read may name the topic. */
function assertEveryStateWasRead({ unreadable }: AllStacks, { change }: Judgement): void {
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

function adviceOnProtection({ change }: Judgement): string {
  return change.stacks.some((stack) => stack.isDestroyed)
    ? "The protection refuses to destroy a stack. Set deletionProtection: false on each of its instances."
    : "The protection refuses this plan. Approve the loss of the resource that the error above names.";
}

/** The last check before an apply: the rules on the plan that will be applied, with every stack's state. */
export function checkStep({ stacks, runner, plan, settings, isLast }: StepToCheck): Judgement {
  const judgement = stacks.judgePlan(runner, plan, stepSettings(settings));
  const errors = isLast ? blockingErrors(judgement) : stepErrors(judgement);
  if (errors.length > 0) throw new Refusal(`The real plan has ${counted(errors.length, "error")} to fix.`, errors);
  assertApproved(unapprovedLosses(judgement), judgement);
  assertEveryStateWasRead(stacks, judgement);
  if (plan.refusal !== undefined) throw new Refusal(`${plan.refusal.trim()}\n\n${adviceOnProtection(judgement)}`);
  return judgement;
}
