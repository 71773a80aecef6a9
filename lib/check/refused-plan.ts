import { FailedPlanError } from "../inputs/plan-input";
import { stacksOf } from "../inputs/stacks";
import { addressInKey } from "../model/protection";
import type { Stack } from "../model/resource";
import type { Change } from "../model/topology";
import { refusalProblems } from "../rules/protected-resource";
import { InputError } from "../support/input-error";
import { PredictedApplyGraph } from "../terraform/graph/apply-graph";
import { changeOf } from "../topology/change";

const DESTROY_ADVICE =
  "Terraform refuses to destroy this stack: its instances and topics are protected\n" +
  "  help: if the loss is intended, set deletionProtection to false on each instance";

function reasonsFor(stack: Stack, change: Change): string[] {
  const deletesKeys = stack.resources.some(({ address, action }) => action === "delete" && addressInKey(address));
  if (stack.isDestroyed) return deletesKeys ? [DESTROY_ADVICE] : [];
  return refusalProblems(stack, change).map(
    ({ message, help }) => `${message}\n  help: ${help.replaceAll("\n", "\n    ")}`,
  );
}

function explain(error: FailedPlanError): InputError {
  const stacks = stacksOf([{ after: error.readIncompletePlan() }]);
  const change = Object.assign(changeOf(stacks, {}), { applyGraph: new PredictedApplyGraph() });
  const reasons = stacks.flatMap((stack) => reasonsFor(stack, change));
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
