import type { Stack } from "../../model/resource";
import { isUnknown, type Unknown } from "../../model/unknown";
import { isRecord, own, recordOf, stringOf } from "../../model/values";
import { cached, groupBy, lazy, only } from "../../support/collections";
import { Reachability } from "../../support/reachability";
import { evaluateOrUnknown } from "../eval/evaluate";
import type { LazyObject, UnknownValue, Value } from "../eval/value";
import type { Deployed } from "../state/state";
import { assumeNamesAreUnchanged } from "./assumptions";
import type { BlockInstance } from "./module-instance";
import { Planner, type Neighbours, type PlannerInput } from "./planner";

function argumentOf(reader: Planner, { block, scope }: BlockInstance, name: string): unknown {
  const attribute = block.body.attribute(name);
  return attribute && reader.model.toModel(evaluateOrUnknown(attribute.expression, scope));
}

/** Whether a `terraform_remote_state` block with these arguments reads the state that a stack writes. */
function isStateOf({ input }: Planner, backend: unknown, config: unknown): boolean {
  const { type, settings } = input.configuration.backend ?? {};
  if (type !== backend && !(type === "cloud" && backend === "remote")) return false;
  const entries = Object.entries(recordOf([config].flat()[0]));
  const compared = entries.filter(([key, value]) => key === "workspaces" || !(isRecord(value) || Array.isArray(value)));
  const text = (value: unknown): string =>
    JSON.stringify(value, (_, item: unknown) => (isUnknown(item) ? item.template : item));
  return compared.every(([key, value]) => own(settings, key) === undefined || text(own(settings, key)) === text(value));
}

/** Root modules that are planned together, so that what one reads from another's state is resolved. */
export class StackPlanners implements Neighbours {
  readonly unknowns = new Map<string, Unknown>();
  readonly planners: readonly Planner[];
  private readonly writers = new Map<string, Planner[]>();
  private readonly byName = lazy(() => groupBy(this.inputs, ({ name }) => name));
  private readonly order = lazy(
    () => new Reachability(this.byName().keys(), (name) => this.dependenciesOf(name) ?? []),
  );
  private readonly deployedById = lazy(() => {
    const objects = this.inputs.flatMap(({ deployment }) => deployment?.objects ?? []);
    return groupBy(objects, ({ type, values }) => `${type}\n${stringOf(values.id)}`);
  });

  constructor(private readonly inputs: readonly PlannerInput[]) {
    this.planners = inputs.map((input) => new Planner(input, this));
  }

  plan(): Stack[] {
    const stacks = this.planners.map((planner) => planner.plan());
    assumeNamesAreUnchanged(stacks.flatMap((stack) => stack.resources));
    return stacks;
  }

  remoteOutputs(reader: Planner, source: BlockInstance, unknown: (name: string) => Value): LazyObject {
    const writers = cached(this.writers, `${reader.stack.id} ${source.address}`, () => {
      const [backend, config] = ["backend", "config"].map((name) => argumentOf(reader, source, name));
      return this.planners.filter((each) => each !== reader && isStateOf(each, backend, config));
    });
    const attribute = (name: string): Value => {
      const writer = only(writers.filter(({ root }) => root.tree.module.outputs.has(name)));
      const value = writer?.root.output(name);
      // Its unknowns belong to the stack that wrote them.
      if (value?.kind === "unknown") writer?.model.toModel(value);
      return value ?? unknown(`outputs.${name}`);
    };
    return { kind: "lazy", attribute, whole: () => unknown("outputs") as UnknownValue };
  }

  follows(stack: Stack, other: Stack): boolean | undefined {
    if (!this.dependenciesOf(stack.name) || !this.dependenciesOf(other.name)) return undefined;
    return this.order().reaches(stack.name, other.name);
  }

  deployedWithId(type: string, id: string): Deployed | undefined {
    return this.deployedById().get(`${type}\n${id}`)?.[0];
  }

  private dependenciesOf(name: string): readonly string[] | undefined {
    return this.byName().get(name)?.[0]?.dependencies;
  }
}
