import type { Judgement } from "../check/judge";
import type { Settings } from "../check/settings";
import { blockingErrors } from "../rollout/obstacles";
import { MAX_STEPS } from "../rollout/rollout";
import { assertStepsApproved } from "./approvals";
import { checkStep } from "./check-step";
import type { Progress } from "./progress";
import type { ServiceCheck } from "./service-check";
import type { AllStacks } from "./all-stacks";
import type { StepPlanner } from "./step-planner";
import { Refusal } from "./errors";
import { describeUntaint, taintedToKeep } from "./tainted";

export interface StepLoopOptions {
  readonly settings: Settings;
  readonly isDryRun: boolean;
  /** Plan options that make an apply differ from the configuration, and so cannot be repeated in every step. */
  readonly oneStepOptions: readonly string[];
  /** Set with `--live`. */
  readonly service: ServiceCheck | undefined;
  /** Asks before an apply. It throws when the answer is no. */
  confirm(question: string): Promise<void>;
}

/** Takes one step after another until nothing is left. It keeps no journal: each step starts from what is deployed. */
export class StepLoop {
  constructor(
    private readonly stacks: AllStacks,
    private readonly planner: StepPlanner,
    private readonly progress: Progress,
    private readonly options: StepLoopOptions,
  ) {}

  async run(): Promise<void> {
    const { planner, progress } = this;
    if (!this.options.isDryRun) await this.keepTainted();
    let whole = await planner.findSteps();
    if (await this.isUpToDate()) {
      await this.checkWhole(whole);
      return progress.paragraph("No changes: what is deployed matches the configuration.");
    }
    progress.showSteps(planner.steps);
    await this.checkWhole(whole);
    if (this.options.isDryRun) return this.finishDryRun(whole);
    for (;;) {
      const hasApplied = await this.takeStep(whole);
      const isLast = planner.steps.length === 1;
      if (!isLast && (!hasApplied || progress.stepsDone === MAX_STEPS))
        throw new Refusal("The steps bring the change no further. Fix the errors above.", blockingErrors(whole));
      progress.finishStep();
      if (isLast) return;
      whole = await planner.findSteps();
      progress.showSteps(planner.steps);
    }
  }

  private async keepTainted(): Promise<void> {
    for (const runner of this.stacks.runners) {
      const addresses = await taintedToKeep(runner, this.planner);
      if (addresses.length === 0) continue;
      this.progress.paragraph(describeUntaint(runner, addresses));
      await this.options.confirm("Run this?");
      await runner.untaint(addresses);
    }
  }

  private async checkWhole(whole: Judgement): Promise<void> {
    const { service, isDryRun } = this.options;
    this.progress.showWarnings((await service?.checkChange(whole, isDryRun)) ?? whole);
  }

  private async isUpToDate(): Promise<boolean> {
    for (const runner of this.stacks.runners) {
      if ((await this.planner.planFirstStep(runner)).hasChanges) return false;
    }
    return this.planner.steps.length === 1;
  }

  private finishDryRun(whole: Judgement): void {
    assertStepsApproved(this.planner.steps, whole);
    this.progress.paragraph("This was a dry run, so nothing was applied.");
  }

  /** Applies the first of the steps that are left, stack by stack. Returns whether any stack had a change. */
  private async takeStep(whole: Judgement): Promise<boolean> {
    const { stacks, planner, progress } = this;
    const { settings, oneStepOptions, service } = this.options;
    // No stack starts on a step that another cannot finish: it may delete the reader of a topic that has to stay.
    assertStepsApproved(planner.steps.slice(0, 1), whole);
    if (stacks.runners.length > 1 && planner.steps[0]?.loses.length) await service?.checkDrained(whole);
    let hasApplied = false;
    for (const runner of stacks.runners) {
      const plan = await planner.planFirstStep(runner);
      progress.showSteps(planner.steps);
      if (planner.steps.length > 1 && oneStepOptions.length > 0)
        throw new Refusal(`This change takes several steps. Leave out ${oneStepOptions.join(" and ")}.`);
      if (!plan.hasChanges) continue;
      const isLast = planner.steps.length === 1 && runner === stacks.runners.at(-1);
      const judgement = checkStep({ stacks, runner, plan, settings, isLast });
      await service?.checkPlan(judgement);
      progress.showPlan(runner.name, plan.text);
      await this.options.confirm(`Apply ${progress.position}?`);
      // Messages may have arrived while the question was open.
      await service?.checkPlan(judgement);
      await stacks.apply(runner, plan);
      progress.noteApplied(runner.name);
      hasApplied = true;
    }
    return hasApplied;
  }
}
