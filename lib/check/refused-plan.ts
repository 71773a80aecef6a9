import type { PlanInput } from "../inputs/input";
import { FailedPlanError } from "../inputs/plan-input";
import { stacksOf } from "../inputs/stacks";
import { addressInKey } from "../model/protection";
import { own, recordsOf, stringOf, stringsOf, type Values } from "../model/values";
import { refusalProblems } from "../rules/protected-resource";
import { InputError } from "../support/input-error";
import { PredictedApplyGraph } from "../terraform/graph/apply-graph";
import { changeOf } from "../topology/change";

const DESTROY_ADVICE =
  "Terraform refuses to destroy this stack: its instances and topics are protected\n" +
  "  help: if the loss is intended, set deletionProtection to false on each instance";

/** Terraform gives a reason for each deletion, except in a destroy. */
function isRefusedDestroy(plan: Values): boolean {
  return recordsOf(plan.resource_changes).some(
    ({ address, change, action_reason: reason }) =>
      addressInKey(stringOf(address) ?? "") && stringsOf(own(change, "actions")).join() === "delete" && !reason,
  );
}

function reasonsFor(input: PlanInput): string[] {
  if (isRefusedDestroy(input.plan)) return [DESTROY_ADVICE];
  const change = Object.assign(changeOf(stacksOf([{ after: input }]), {}), { applyGraph: new PredictedApplyGraph() });
  return change.stacks
    .flatMap((stack) => refusalProblems(stack, change))
    .map(({ message, help }) => `${message}\n  help: ${help.replaceAll("\n", "\n    ")}`);
}

function explain(error: FailedPlanError): InputError {
  const reasons = reasonsFor(error.readIncompletePlan());
  if (reasons.length === 0) return error;
  return new InputError(
    error.file,
    `planning failed, so the plan is incomplete and was not checked\n${reasons.join("\n")}`,
  );
}

/** Reads inputs. If one is a plan that our protection refused, the error names what it refused, as far as the plan got. */
export function explainingRefusedPlans<T>(read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw error instanceof FailedPlanError ? explain(error) : error;
  }
}
