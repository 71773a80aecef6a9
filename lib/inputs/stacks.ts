import { indexBy } from "../support/collections";
import { InputError } from "../support/input-error";
import type { Stack } from "../model/resource";
import { App } from "../terraform/predict/app";
import type { Pair } from "./pairing";
import { stackOfPlan } from "../terraform/plan/plan";
import { stackOfState, type Deployment } from "../terraform/state/state";

/** A stack's id is its place in the list, on both sides of the change. */
function withIds(pairs: readonly Pair[]): (Pair & { id: string })[] {
  return pairs.map((pair, index) => ({ ...pair, id: String(index) }));
}

function deploymentsOf(pairs: readonly Pair[]): Map<string, Deployment> {
  const deployments = new Map<string, Deployment>();
  const older = [];
  for (const { id, before } of withIds(pairs)) {
    if (before?.kind === "plan")
      throw new InputError(before.file, "a plan is no baseline; check it on its own, or compare with a state");
    if (before?.kind === "state") deployments.set(id, before.deployment);
    else if (before) older.push({ id, input: before, deployment: undefined, isDeployed: true });
  }
  const app = new App(older);
  app.plan();
  for (const planner of app.planners) deployments.set(planner.stack.id, planner.asDeployment());
  return deployments;
}

/** Each pair as the resources that applying it would create, change and destroy. */
export function stacksOf(pairs: readonly Pair[]): Stack[] {
  const deployments = deploymentsOf(pairs);
  const members = withIds(pairs).flatMap(({ id, after, isRemoved, isUncompared }) =>
    after.kind === "configuration"
      ? [{ id, input: after, deployment: deployments.get(id), isDestroyed: isRemoved, isDeployed: isUncompared }]
      : [],
  );
  const planned = indexBy(new App(members).plan(), ({ id }) => id);
  return withIds(pairs).map(({ id, after, before }) => {
    if (after.kind === "plan") return stackOfPlan(id, after, deployments.get(id));
    if (after.kind === "configuration") return planned.get(id) as Stack;
    if (before)
      throw new InputError(
        after.file,
        "a state is no change to apply; check it on its own, or check a configuration against it",
      );
    return stackOfState(id, after, after.deployment);
  });
}
