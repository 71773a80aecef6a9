import { judge, type Judgement } from "../check/judge";
import type { Settings } from "../check/settings";
import { baselinesOf } from "../inputs/baseline/backend";
import { otherStack, type Pair } from "../inputs/pairing";
import type { EngineOptions, Plan } from "./engine";
import type { Project } from "./project";
import { StackRunner } from "./stack-runner";

/** Every stack of a deploy: those that it applies, and the states of the others. */
export class AllStacks {
  /** In the order in which they are applied. */
  readonly runners: readonly StackRunner[];
  /** The states of the stacks that are not deployed now. */
  readonly otherStates: Pair[] = [];
  /** Why the state of such a stack could not be read, by its name. */
  readonly unreadable = new Map<string, string>();

  constructor(
    private readonly project: Project,
    options: EngineOptions,
  ) {
    this.runners = project.chosen.map((stack) => new StackRunner(stack, options));
  }

  async open(): Promise<void> {
    const others = this.project.others.flatMap(({ folder, generated }) =>
      generated ? [{ folder, input: generated.input }] : [],
    );
    baselinesOf(others).forEach(({ state, unreadable }, index) => {
      const name = others[index]?.input.name ?? "";
      if (state) this.otherStates.push(otherStack({ ...state, name, isNamed: true }));
      if (unreadable !== undefined) this.unreadable.set(name, unreadable);
    });
    for (const runner of this.runners) await runner.open();
  }

  /** Runs the rules on one stack's real plan, with every other stack as it is deployed. */
  judgePlan(runner: StackRunner, plan: Plan, settings: Settings): Judgement {
    const states = this.runners.flatMap((other) => (other === runner ? [] : (other.deployed() ?? [])));
    return judge([runner.pairOf(plan), ...states.map(otherStack), ...this.otherStates], settings);
  }

  async apply(runner: StackRunner, plan: Plan): Promise<void> {
    await runner.apply(plan);
    for (const other of this.runners) if (other.dependsOn(runner)) other.deletePlans();
  }

  close(): void {
    for (const runner of this.runners) runner.deletePlans();
  }
}
