import { judge, type Judgement } from "../check/judge";
import type { Settings } from "../check/settings";
import { fullAddress } from "../report/common";
import { editsOfKind } from "../rollout/edit";
import { stepErrors } from "../rollout/obstacles";
import { MAX_ROUNDS, nextEdits, revisedSteps, rolloutOf, stepSettings } from "../rollout/rollout";
import { unapprovedLosses, type RolloutStep } from "../rollout/step";
import { lossesOf } from "../rules/data-loss";
import { indexBy, unique } from "../support/collections";
import type { Plan } from "./engine";
import { refusalOf } from "./blocked-change";
import type { StackRunner } from "./stack-runner";
import type { AllStacks } from "./all-stacks";
import type { StepPlanner } from "./step-planner";
import { Failure } from "./errors";

/** Such a move takes two applies. Between them no state holds the topic, so a run that stopped there could not go on. */
function movesBetweenStacks({ basis }: RolloutStep): boolean {
  return editsOfKind(basis?.edits ?? [], "move").some(
    ({ addressChange: { subject, successor } }) => subject.stack !== successor.stack,
  );
}

/** A real plan can lose more than the configuration shows. */
function withLossesOf(real: Judgement, step: RolloutStep): RolloutStep {
  const unapproved = indexBy([...unapprovedLosses(real), ...step.unapproved], fullAddress);
  const loses = unique([...step.loses, ...lossesOf(real.change).map(({ message }) => message)]);
  return { ...step, loses, unapproved: [...unapproved.values()] };
}

/**
 * The steps of an app or a manifest, each an edited copy of its Terraform JSON. They come from the configuration,
 * since a stack's real plan cannot show what the stacks before it are about to do. Real plans then correct them.
 */
export class GeneratedSteps implements StepPlanner {
  steps: readonly RolloutStep[] = [];
  private whole!: Judgement;

  constructor(
    private readonly stacks: AllStacks,
    private readonly settings: Settings,
  ) {}

  async findSteps(): Promise<Judgement> {
    const { runners } = this.stacks;
    this.predict();
    // Only a plan shows what was changed in the console, which can make a safe change unsafe, or an unsafe one safe.
    const pending: StackRunner[] = [];
    for (const runner of runners) {
      // Such a stack's plan may fail only because an output that it reads does not exist yet.
      const waitsForOther = pending.some((other) => runner.dependsOn(other));
      const plan = await this.planDocument(runner).catch((error: unknown) => {
        const mayFail = waitsForOther || this.steps.length === 0;
        if (!(mayFail && error instanceof Failure)) throw error;
      });
      if (waitsForOther || plan?.hasChanges !== false) pending.push(runner);
    }
    this.predict();
    if (this.steps.length === 0 || this.steps.some(movesBetweenStacks)) throw refusalOf(this.whole);
    for (const runner of runners) {
      if (!pending.some((other) => runner.dependsOn(other))) await this.planFirstStep(runner);
    }
    return this.whole;
  }

  /** A variable or a data source can hide from the configuration that a topic is replaced. */
  async planFirstStep(runner: StackRunner): Promise<Plan> {
    for (let round = 0; ; round++) {
      const plan = await this.planDocument(runner);
      const judgement = this.stacks.judgePlan(runner, plan, stepSettings(this.settings));
      if (stepErrors(judgement).length === 0) {
        this.steps = this.steps.map((step, index) => (index === 0 ? withLossesOf(judgement, step) : step));
        return plan;
      }
      const edits = round < MAX_ROUNDS ? nextEdits(judgement, false) : [];
      this.steps = edits.length > 0 ? revisedSteps(this.steps[0] as RolloutStep, edits, this.whole) : [];
      if (this.steps.length === 0 || this.steps.some(movesBetweenStacks)) throw refusalOf(judgement);
    }
  }

  judgeWhole(): Promise<Judgement> {
    this.predict();
    return Promise.resolve(this.whole);
  }

  private predict(): void {
    const pairs = this.stacks.runners.flatMap((runner) => {
      const after = runner.stack.generated?.input;
      return after ? [{ after, before: runner.deployed() }] : [];
    });
    this.whole = judge([...pairs, ...this.stacks.otherStates], this.settings);
    // A change inside a module has only steps to take by hand, which cannot be applied from here.
    this.steps = rolloutOf(this.whole).steps.filter(({ stacks }) => stacks);
  }

  private planDocument(runner: StackRunner): Promise<Plan> {
    const document = this.steps[0]?.stacks?.find(({ name }) => name === runner.name)?.document;
    return runner.plan({ document });
  }
}
