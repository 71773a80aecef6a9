import { existsSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { ENGINES, type Engine } from "../stand-in/harness";
import { writeInto, type Files } from "../support/write-files";
import { Rejection, Workspace, type Observation } from "./observe";
import { rolloutFaults } from "./oracle/rollout";
import { truthOf } from "./oracle/truth";
import { randomScenario, type Scenario } from "./scenario/scenario";
import { sourceFiles } from "./scenario/source-files";
import { readObservation, type StoredCase } from "./stored-case";

const CLI = path.resolve(__dirname, "../../dist/cli.js");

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
    const engine = ENGINES[seed % ENGINES.length]!;
    const direct = readObservation(stored, engine);
    if (planFlags.length > 0 || !direct || truthOf(direct).safety !== "unsafe") continue;
    yield { seed, engine, scenario: randomScenario(seed), direct };
  }
}

/** What came of asking for a rollout. With no steps, `output` says why. */
export interface RolloutTrial {
  steps: number;
  faults: string[];
  output: string;
}

/** Asks `rollout` for the steps of a change, applies each with the engine, and has the oracle judge them. */
export function tryRollout({ engine, scenario, direct }: Candidate): Promise<RolloutTrial> {
  return Workspace.with(engine, scenario, async (workspace) => {
    const wanted = sourceFiles(scenario, "after");
    const { steps, output } = await askForSteps(workspace, wanted);
    if (steps.length === 0) return { steps: 0, faults: [], output };
    try {
      const observations = [];
      for (const files of steps) observations.push(await workspace.observe(files));
      const faults = rolloutFaults(observations, direct);
      if (await workspace.plansChange(wanted)) faults.push("the wanted configuration still plans a change");
      return { steps: steps.length, faults, output };
    } catch (error) {
      if (!(error instanceof Rejection)) throw error;
      return { steps: steps.length, faults: [`the engine rejected a step: ${error.message}`], output };
    }
  });
}

async function askForSteps({ cloud, stateFile }: Workspace, wanted: Files) {
  const source = writeInto(path.join(cloud.folder, "wanted"), wanted);
  const out = path.join(cloud.folder, "steps");
  const args = [CLI, "rollout", ".", "--against", stateFile, "--out", out];
  // It exits 1 when a loss is not approved, and writes the steps all the same.
  const { status, output } = await cloud.run(process.execPath, args, { cwd: source });
  if (status !== 0 && status !== 1) throw new Error(`rollout ended with ${status}: ${output}`);
  const names = existsSync(out) ? readdirSync(out).filter((name) => name.startsWith("step-")) : [];
  const steps = names.map((name) => ({
    ...wanted,
    "main.tf.json": readFileSync(path.join(out, name, "main.tf.json")),
  }));
  return { steps, output };
}
