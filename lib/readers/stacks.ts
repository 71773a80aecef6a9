import { groupBy, only } from "../model/collections";
import { InputError } from "../model/input-error";
import type { Stack } from "../model/resource";
import { joined, quote } from "../model/words";
import { App } from "./configuration/app";
import { Configuration } from "./configuration/blocks";
import type { ConfigurationInput, Input } from "./input";
import { stackOfPlan } from "./plan/plan";
import { stackOfState, type Deployment } from "./state";

/** One stack's input, with the input that says what is deployed. */
export interface Pair {
  readonly id: string;
  readonly after: Input;
  readonly before: Input | undefined;
  /** The stack is gone, and `after` is an empty configuration in its place. */
  readonly isRemoved?: boolean;
}

export function removedStack(before: Input): Omit<Pair, "id"> {
  const { name, isNamed, file } = before;
  return {
    before,
    after: { kind: "configuration", name, isNamed, file, configuration: new Configuration([]) },
    isRemoved: true,
  };
}

/** Stacks pair by name. When one is left on each side, those two pair, unless both state different names. */
export function pairByName(afters: readonly Input[], befores: readonly Input[]): Omit<Pair, "id">[] {
  const unpaired = groupBy(befores, ({ name }) => name);
  const pairs = afters.map((after) => ({ after, before: unpaired.get(after.name)?.shift() }));
  const left = [...unpaired.values()].flat();
  const [lone, loneBefore] = [only(pairs.filter(({ before }) => !before)), only(left)];
  const isObvious = afters.length === 1 && befores.length === 1;
  if (lone && loneBefore && (isObvious || !lone.after.isNamed || !loneBefore.isNamed)) {
    lone.before = loneBefore;
    return pairs;
  }
  const stray = left.find(({ isNamed }) => !isNamed);
  if (stray && afters.length > 0) {
    const names = joined(
      afters.slice(0, 10).map(({ name }) => quote(name)),
      "or",
    );
    throw new InputError(
      stray.file,
      `it does not say which stack it is for; name it terraform.STACK.tfstate, after ${names}`,
    );
  }
  return [...pairs, ...left.map(removedStack)];
}

export function identify(pairs: readonly Omit<Pair, "id">[]): Pair[] {
  return pairs.map((pair, index) => ({ ...pair, id: String(index) }));
}

function isConfiguration(input: Input | undefined): input is ConfigurationInput {
  return input?.kind === "configuration";
}

function deploymentsOf(pairs: readonly Pair[]): Map<string, Deployment> {
  const deployments = new Map<string, Deployment>();
  const older = pairs.flatMap(({ id, before }) =>
    isConfiguration(before) ? [{ id, input: before, deployment: undefined, isDeployed: true }] : [],
  );
  const app = new App(older);
  app.plan();
  for (const planner of app.planners) deployments.set(planner.stack.id, planner.asDeployment());
  for (const { id, before } of pairs) {
    if (before?.kind === "state") deployments.set(id, before.deployment);
    if (before?.kind === "plan")
      throw new InputError(before.file, "a plan is no baseline; check it on its own, or compare with a state");
  }
  return deployments;
}

/** Each pair as the resources that applying it would create, change and destroy. */
export function stacksOf(pairs: readonly Pair[]): Stack[] {
  const deployments = deploymentsOf(pairs);
  const members = pairs.flatMap(({ id, after, isRemoved }) =>
    isConfiguration(after) ? [{ id, input: after, deployment: deployments.get(id), isDestroyed: isRemoved }] : [],
  );
  const planned = new Map(new App(members).plan().map((stack) => [stack.id, stack]));
  return pairs.map(({ id, after, before }) => {
    if (after.kind === "plan") return stackOfPlan(id, after, deployments.get(id));
    if (after.kind === "configuration") return planned.get(id) as Stack;
    if (before)
      throw new InputError(
        after.file,
        "a state is no change to apply; check it on its own, or check a configuration against it",
      );
    return stackOfState(id, after.name, after.deployment);
  });
}
