import { existsSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { ENGINES, type Engine } from "../stand-in/harness";
import { writeInto } from "../support/write-files";
import { observe, Rejection, type Observation } from "./observe";
import { distinctScenarios, type Scenario } from "./scenario/scenario";
import { sourceFiles } from "./scenario/source-files";

/**
 * A change with what the engines made of it. Recording needs no validator, and checking needs no engine.
 *
 *     SEED/case.json                      written last, so a folder without it is unfinished
 *     SEED/{json,hcl}/{before,after}/     the source
 *     SEED/ENGINE/                        plan.json, before.tfstate, after.tfstate, graph.dot
 *     SEED/ENGINE/source/                 the plan again, beside the source that it was made from
 */
export interface StoredCase extends Omit<Scenario, "before" | "after"> {
  folder: string;
  seed: number;
  hasModules: boolean;
  runs: Record<Engine, { rejection: string } | { refusals: string[] }>;
}

const SUMMARY = "case.json";

/** Records `count` distinct changes, and keeps those that the folder already has. */
export async function recordCases(root: string, count: number, firstSeed: number) {
  let recorded = 0;
  for (const [seed, scenario] of distinctScenarios(firstSeed)) {
    if (recorded++ === count) return;
    const folder = path.join(root, String(seed));
    if (!existsSync(path.join(folder, SUMMARY))) await recordCase(folder, seed, scenario);
  }
}

async function recordCase(folder: string, seed: number, scenario: Scenario) {
  for (const language of ["json", "hcl"] as const) {
    for (const side of ["before", "after"] as const) {
      writeInto(path.join(folder, language, side), sourceFiles(scenario, side, language));
    }
  }
  const runs: Partial<StoredCase["runs"]> = {};
  for (const engine of ENGINES) runs[engine] = await recordRun(path.join(folder, engine), engine, scenario);
  const { before, after, ...options } = scenario;
  const hasModules = [before, after].some((modules) => Object.keys(modules).length > 1);
  writeInto(folder, { [SUMMARY]: { seed, ...options, hasModules, runs } });
}

async function recordRun(folder: string, engine: Engine, scenario: Scenario) {
  try {
    const { plan, stateBefore, stateAfter, graph, refusals } = await observe(engine, scenario);
    writeInto(folder, {
      "plan.json": plan,
      "before.tfstate": stateBefore,
      "after.tfstate": stateAfter,
      "graph.dot": graph,
    });
    writeInto(path.join(folder, "source"), { ...sourceFiles(scenario, "after"), "plan.json": plan });
    return { refusals };
  } catch (error) {
    if (error instanceof Rejection) return { rejection: error.message };
    throw error;
  }
}

export function readCases(root: string, seeds = readdirSync(root)): StoredCase[] {
  return seeds
    .map((name) => path.join(root, name))
    .filter((folder) => existsSync(path.join(folder, SUMMARY)))
    .map((folder): StoredCase => ({ folder, ...JSON.parse(readFileSync(path.join(folder, SUMMARY), "utf8")) }))
    .sort((one, other) => one.seed - other.seed);
}

/** Undefined when the engine rejected the change. */
export function readObservation({ folder, runs }: StoredCase, engine: Engine): Observation | undefined {
  const run = runs[engine];
  if ("rejection" in run) return undefined;
  const text = (name: string) => readFileSync(path.join(folder, engine, name), "utf8");
  return {
    stateBefore: JSON.parse(text("before.tfstate")),
    plan: JSON.parse(text("plan.json")),
    graph: text("graph.dot"),
    stateAfter: JSON.parse(text("after.tfstate")),
    refusals: run.refusals,
  };
}
