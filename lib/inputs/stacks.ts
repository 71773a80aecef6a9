import { indexBy } from "../support/collections";
import type { Stack } from "../model/resource";
import type { PlannerInput } from "../terraform/predict/planner";
import { StackPlanners } from "../terraform/predict/stack-planners";
import type { ConfigurationInput } from "./input";
import type { Pair } from "./pairing";
import { unmarkSharedNames } from "./sensitive-names";
import { stackOfPlan } from "../terraform/plan/plan";
import type { Deployment } from "../terraform/state/state";
import { stackOfState } from "../terraform/state/state-stack";
import { planAsBaseline, stateAsChange } from "./wrong-input";

/** A stack's id is its place in the list, on both sides of the change. */
function withIds(pairs: readonly Pair[]): (Pair & { id: string })[] {
  return pairs.map((pair, index) => ({ ...pair, id: String(index) }));
}

/** A variable that is unknown after the change is unknown before it too, or else every default would seem changed. */
function olderInput(id: string, before: ConfigurationInput, { after, isRemoved }: Pair): PlannerInput {
  const hasNoValues = after.kind === "configuration" && !after.configuration.values && !isRemoved;
  const configuration = hasNoValues ? { ...before.configuration, values: undefined } : before.configuration;
  return { ...before, id, configuration, deployment: undefined, isDeployed: true, isBaseline: true };
}

function deploymentsOf(pairs: readonly Pair[]): Map<string, Deployment> {
  const deployments = new Map<string, Deployment>();
  const older: PlannerInput[] = [];
  for (const pair of withIds(pairs)) {
    const { id, before } = pair;
    if (before?.kind === "plan") throw planAsBaseline(before.file);
    if (before?.kind === "state") deployments.set(id, before.deployment);
    else if (before) older.push(olderInput(id, before, pair));
  }
  const stacks = new StackPlanners(older);
  stacks.plan();
  for (const planner of stacks.planners) deployments.set(planner.stack.id, planner.asDeployment());
  return deployments;
}

/** Each pair as the resources that applying it would create, change and destroy. */
export function stacksOf(pairs: readonly Pair[]): Stack[] {
  const deployments = deploymentsOf(pairs);
  const configurations = withIds(pairs).flatMap(({ id, after, isRemoved, isUncompared }) =>
    after.kind === "configuration"
      ? [{ ...after, id, deployment: deployments.get(id), isDestroyed: isRemoved, isDeployed: isUncompared }]
      : [],
  );
  const planned = indexBy(new StackPlanners(configurations).plan(), ({ id }) => id);
  const stacks = withIds(pairs).map(({ id, after, before }) => {
    if (after.kind === "plan") return stackOfPlan(id, after, deployments.get(id));
    if (after.kind === "configuration") return planned.get(id) as Stack;
    if (before) throw stateAsChange(after.file);
    return stackOfState(id, after, after.deployment);
  });
  unmarkSharedNames(stacks);
  return stacks;
}
