import { join } from "node:path";
import { Rejection, type Engine } from "./engine";
import { randomScenario, type Scenario } from "./scenario/scenario";
import { runTrial, type Trial } from "./trial";

export type Result = { seed: number; engine: Engine } & (Trial | { rejection: string });

/** Tries `count` distinct changes. A seed that repeats an earlier change, or changes nothing, is passed over. */
export function* runCampaign(engines: readonly Engine[], count: number, firstSeed: number, folder: string) {
  const seen = new Set<string>();
  for (let seed = firstSeed; seen.size < count; seed++) {
    const scenario = randomScenario(seed);
    if (changesNothing(scenario) || seen.has(JSON.stringify(scenario))) continue;
    seen.add(JSON.stringify(scenario));
    for (const engine of engines) yield attempt(seed, engine, scenario, join(folder, `${seed}-${engine}`));
  }
}

function attempt(seed: number, engine: Engine, scenario: Scenario, folder: string): Result {
  try {
    return { seed, engine, ...runTrial(engine, scenario, folder) };
  } catch (error) {
    if (error instanceof Rejection) return { seed, engine, rejection: error.message };
    throw new Error(`Seed ${seed} on ${engine}: ${error}`, { cause: error });
  }
}

function changesNothing({ before, after, tainted, planFlags }: Scenario): boolean {
  return JSON.stringify(before) === JSON.stringify(after) && tainted.length + planFlags.length === 0;
}
