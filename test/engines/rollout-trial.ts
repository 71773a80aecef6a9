import { ENGINES, type Engine } from "../stand-in/harness";
import type { Files } from "../support/write-files";
import { Rejection, Workspace, type Observation } from "./observe";
import { obstacleOf, rolloutFaults } from "./oracle/rollout";
import { truthOf } from "./oracle/truth";
import { askForSteps } from "./rollout-steps";
import { randomScenario, type Scenario } from "./scenario/scenario";
import { sourceFiles } from "./scenario/source-files";
import { readObservation, type StoredCase } from "./stored-case";

/** A change that is unsafe in one apply, and what the engine made of that apply. */
export interface Candidate {
  seed: number;
  engine: Engine;
  scenario: Scenario;
  direct: Observation;
}

/** The engines take turns. A change with plan flags is left out, since its source does not show it. */
export function* rolloutCandidates(cases: StoredCase[]): Generator<Candidate> {
  for (const stored of cases) {
    const { seed, planFlags } = stored;
    const engine = ENGINES[seed % ENGINES.length] as Engine;
    const direct = readObservation(stored, engine);
    if (planFlags.length > 0 || !direct || truthOf(direct).safety !== "unsafe") continue;
    yield { seed, engine, scenario: randomScenario(seed), direct };
  }
}

export interface RolloutTrial {
  steps: number;
  outcome: string;
  faults: string[];
  /** What `rollout` printed. */
  output: string;
}

/** Asks `rollout` for the steps of a change, applies each with the engine, and has the oracle judge them. */
export function tryRollout({ engine, scenario, direct }: Candidate): Promise<RolloutTrial> {
  return Workspace.with(engine, scenario, async (workspace) => {
    const wanted = sourceFiles(scenario, "after");
    const { steps, needsEditsByHand, output } = await askForSteps(workspace, wanted);
    if (steps.length === 0) {
      const reason = needsEditsByHand ? "they need edits by hand" : (obstacleOf(direct) ?? "another reason");
      return { steps: 0, outcome: `no steps written: ${reason}`, faults: [], output };
    }
    const faults = await applySteps(workspace, steps, wanted, direct);
    const outcome = faults.length > 0 ? "faulty" : `safe, steps: ${steps.length}`;
    return { steps: steps.length, outcome, faults, output };
  });
}

async function applySteps(workspace: Workspace, steps: Files[], wanted: Files, direct: Observation): Promise<string[]> {
  try {
    const observations = [];
    for (const files of steps) observations.push(await workspace.observe(files));
    const faults = rolloutFaults(observations, direct);
    if (await workspace.plansChange(wanted)) faults.push("the wanted configuration still plans a change");
    return faults;
  } catch (error) {
    if (error instanceof Rejection) return [`the engine rejected a step: ${error.message}`];
    throw error;
  }
}
