import { judge, type Judgement } from "../check/judge";
import type { Settings } from "../check/settings";
import { load } from "../inputs/load";
import type { VariableInput } from "../inputs/variables";
import { own, recordsOf, stringsOf, type Values } from "../model/values";
import { formatSteps } from "../report/steps";
import { obstaclesOf, stepErrors } from "../rollout/obstacles";
import { stepsForPlan } from "../rollout/steps-for-plan";
import { rolloutOf, stepSettings } from "../rollout/rollout";
import type { RolloutStep } from "../rollout/step";
import { describePatch } from "../rollout/wording";
import { joined } from "../support/words";
import type { Plan } from "./engine";
import { refusalOf } from "./blocked-change";
import type { StackRunner } from "./stack-runner";
import type { AllStacks } from "./all-stacks";
import type { StepPlanner } from "./step-planner";
import { Refusal } from "./errors";

/** What a plan destroys besides its targets. `-target` also takes in all that they depend on. */
function destroyedBesides(targets: readonly string[], plan: Values): string[] {
  const targeted = new Set<unknown>(targets);
  const entries = recordsOf(plan.resource_changes).filter(
    ({ address, change }) => !targeted.has(address) && stringsOf(own(change, "actions")).includes("delete"),
  );
  return stringsOf(entries.map(({ address }) => address));
}

/** The steps of a Terraform folder, whose source is never edited: those that `-target` can express. */
export class TargetedSteps implements StepPlanner {
  steps: readonly RolloutStep[] = [];
  private plan!: Plan;
  private readonly runner: StackRunner;

  constructor(
    private readonly stacks: AllStacks,
    private readonly settings: Settings,
    private readonly variables: readonly VariableInput[],
  ) {
    this.runner = stacks.runners[0] as StackRunner;
  }

  async judgeWhole(): Promise<Judgement> {
    this.plan = await this.runner.plan({});
    return this.stacks.judgePlan(this.runner, this.plan, this.settings);
  }

  async findSteps(): Promise<Judgement> {
    const { runner } = this;
    const whole = await this.judgeWhole();
    const { steps, targets } = obstaclesOf(whole).length > 0 ? { steps: [] } : stepsForPlan(whole);
    this.steps = steps;
    if (steps.length === 0) throw refusalOf(whole);
    if (steps.length === 1) return whole;
    if (!targets) throw this.needsEdit(whole, "-target cannot express the first step.");

    this.plan = await runner.plan({ targets });
    const more = destroyedBesides(targets, runner.contentOf(this.plan));
    if (more.length > 0)
      throw this.needsEdit(whole, `With -target, the first step would also destroy ${joined(more)}.`);
    if (stepErrors(this.stacks.judgePlan(runner, this.plan, stepSettings(this.settings))).length > 0)
      throw this.needsEdit(whole, "With -target, the first step would still be in the wrong order.");
    return whole;
  }

  planFirstStep(): Promise<Plan> {
    return Promise.resolve(this.plan);
  }

  private needsEdit(whole: Judgement, cause: string): Refusal {
    const { stack, name } = this.runner;
    const pairs = load(stack.folder, { variables: this.variables }).map((input) => ({
      after: { ...input, name },
      before: this.runner.deployed(),
    }));
    const fromSource = rolloutOf(judge(pairs, this.settings)).steps;
    // The plan knows more than the source, so its steps are used when the source gives none.
    const steps = fromSource[0]?.patch ? fromSource : stepsForPlan(whole, false).steps;
    const { patch, unapproved = [] } = steps[0] ?? {};
    const edit = patch ? describePatch(patch) : "Make the edits of step 1, deploy that, and then undo them.";
    return new Refusal(`${formatSteps(steps)}\n${cause} This command never edits your source.\n${edit}`, unapproved);
  }
}
