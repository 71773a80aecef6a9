import { cached, groupBy, lazy, only } from "../../support/collections";
import type { Stack } from "../../model/resource";
import { own, stringOf } from "../../model/values";
import { DependencyGraph } from "../../support/dependency-graph";
import type { Deployed } from "../state/state";
import { assumeNamesAreUnchanged } from "./assumptions";
import { bodiesOf, type Block } from "../config/blocks";
import { isScalar } from "./functions";
import { Planner, type Neighbours, type PlannerOptions } from "./planner";

type Member = Omit<PlannerOptions, "neighbours">;

/** Whether a `terraform_remote_state` block reads the state that this configuration writes. */
function readsStateOf({ body }: Block, planner: Planner): boolean {
  const { type, settings } = planner.configuration.backend ?? {};
  const isRemote = type === "cloud" && body.backend === "remote";
  const source = bodiesOf(body.config)[0] ?? {};
  const agrees = ([key, value]: [string, unknown]): boolean =>
    own(settings, key) === undefined || JSON.stringify(own(settings, key)) === JSON.stringify(value);
  const entries = Object.entries(source).filter(([key, value]) => isScalar(value) || key === "workspaces");
  return (type === body.backend || isRemote) && entries.every(agrees);
}

/** Root modules that are planned together, so that what one reads from another's state is resolved. */
export class App implements Neighbours {
  readonly planners: readonly Planner[];
  private readonly sources = new Map<Block, Planner[]>();
  private readonly order = new DependencyGraph((name) => this.byName().get(name)?.[0]?.input.dependencies ?? []);
  private readonly byName = lazy(() => groupBy(this.members, ({ input }) => input.name));
  private readonly deployedById = lazy(() => {
    const objects = this.members.flatMap(({ deployment }) => deployment?.objects ?? []);
    return groupBy(objects, ({ type, values }) => `${type}\n${stringOf(values.id)}`);
  });

  constructor(private readonly members: readonly Member[]) {
    this.planners = members.map((member) => new Planner({ ...member, neighbours: this }));
  }

  plan(): Stack[] {
    const stacks = this.planners.map((planner) => planner.plan());
    assumeNamesAreUnchanged(stacks.flatMap((stack) => stack.resources));
    return stacks;
  }

  remoteOutput(reader: Planner, source: Block, output: string): unknown {
    const writers = cached(this.sources, source, () =>
      this.planners.filter((each) => each !== reader && readsStateOf(source, each)),
    );
    return only(writers.filter((writer) => writer.configuration.output.has(output)))?.scope.output(output);
  }

  follows(stack: Stack, other: Stack): boolean | undefined {
    const dependencies = this.byName().get(stack.name)?.[0]?.input.dependencies;
    return dependencies && this.byName().get(other.name)?.[0]?.input.dependencies
      ? this.order.reaches(dependencies, (name) => name === other.name)
      : undefined;
  }

  deployedWithId(type: string, id: string): Deployed | undefined {
    return this.deployedById().get(`${type}\n${id}`)?.[0];
  }
}
