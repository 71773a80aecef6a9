import type { Judgement } from "../check/judge";
import type { RolloutStep } from "../rollout/step";
import type { Plan } from "./engine";
import type { StackRunner } from "./stack-runner";

/** Works out the steps that are left, and plans the first of them. It throws a `Refusal` when there are no safe steps. */
export interface StepPlanner {
  /** The steps that are left. A real plan can show that there are more. */
  readonly steps: readonly RolloutStep[];
  /** Runs the rules on all that is left to do, as one apply. */
  judgeWhole(): Promise<Judgement>;
  /** Works out the steps again from what is deployed now. Returns what `judgeWhole` would. */
  findSteps(): Promise<Judgement>;
  /** The real plan of the first step, for one stack. */
  planFirstStep(runner: StackRunner): Promise<Plan>;
}
