import { ChildProcesses, Interrupted } from "../io/child-processes";
import { engineName } from "../io/engine-name";
import { InputError } from "../support/input-error";
import { StepLoop } from "./step-loop";
import { GeneratedSteps } from "./generated-steps";
import { oneStepOptionsIn, readPlanOptions, variablesIn } from "./plan-options";
import { Progress, type Terminal } from "./progress";
import { openProject, type ProjectOptions } from "./project";
import { ServiceCheck, type ServiceCheckOptions } from "./service-check";
import { AllStacks } from "./all-stacks";
import { Failure, Refusal } from "./errors";
import { TargetedSteps } from "./targeted-steps";

export interface DeployOptions extends Omit<ProjectOptions, "variables"> {
  readonly isDryRun: boolean;
  readonly planOptions: readonly string[];
  readonly terminal: Terminal;
  /** Set with `--live`. */
  readonly live?: ServiceCheckOptions | undefined;
  /** The command that goes on from where this run stops. */
  readonly rerun: string;
  /** Asks before an apply. It throws a `Refusal` or a `Failure` when the answer is no. */
  readonly confirm: (question: string, signal: AbortSignal) => Promise<void>;
}

export type DeployResult = "done" | "refused" | "failed" | "interrupted";

async function deployStacks(target: string, options: DeployOptions, progress: Progress): Promise<void> {
  const { settings, isDryRun, terminal } = options;
  const planOptions = readPlanOptions(options.planOptions);
  const variables = variablesIn(planOptions);
  const project = openProject(target, { ...options, variables });
  progress.showsStackNames = project.chosen.length > 1;
  const processes = new ChildProcesses((pid) =>
    progress.paragraph(`Waiting for the engine (process ${pid}) to stop and save its state.`),
  );
  const stacks = new AllStacks(project, {
    program: engineName(),
    processes,
    planOptions,
    color: !!terminal.format.color,
  });
  const isGenerated = project.chosen.every(({ generated }) => generated);
  const planner = isGenerated ? new GeneratedSteps(stacks, settings) : new TargetedSteps(stacks, settings, variables);
  const oneStepOptions = oneStepOptionsIn(planOptions);
  if (oneStepOptions.includes("-destroy") && project.chosen.length > 1)
    throw new InputError("-destroy", "stacks are destroyed in the opposite order; name one at a time with --stack");
  const confirm = (question: string): Promise<void> => options.confirm(question, processes.signal);
  const service = options.live && new ServiceCheck(options.live, progress, processes);
  await processes.catchingInterrupts(async () => {
    try {
      await stacks.open();
      await new StepLoop(stacks, planner, progress, { settings, isDryRun, oneStepOptions, service, confirm }).run();
    } finally {
      stacks.close();
    }
  });
}

/** Shows why the deploy has stopped. Any other kind of error is thrown again. */
function explain(error: unknown, progress: Progress): DeployResult {
  if (error instanceof Interrupted) {
    progress.paragraph("Interrupted.");
    return "interrupted";
  }
  if (error instanceof Refusal) progress.showFindings(error.findings);
  else if (error instanceof Failure) progress.paragraph(error.engineOutput);
  else throw error;
  progress.paragraph(error.message);
  return error instanceof Refusal ? "refused" : "failed";
}

/** Carries a change through, step by step. It throws `InputError` for an input that it cannot read. */
export async function deploy(target: string, options: DeployOptions): Promise<DeployResult> {
  const progress = new Progress(options.terminal);
  let result: DeployResult = "done";
  try {
    await deployStacks(target, options, progress);
  } catch (error) {
    result = explain(error, progress);
  } finally {
    if (!options.isDryRun) progress.showSummary();
  }
  if (result !== "done") options.terminal.print(`To go on, run: ${options.rerun}\n`);
  return result;
}
