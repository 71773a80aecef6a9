import { rmSync } from "node:fs";
import { check } from "../../lib/validator";
import { compare, type Verdict } from "./comparison";
import { observe, type Engine } from "./engine";
import { writeInputs, type Mode } from "./inputs";
import { obligationsOf } from "./oracle";
import type { Scenario } from "./scenario/scenario";

export type Truth = "unsafe" | "safe by its order" | "safe in any order";

export interface Trial {
  truth: Truth;
  checks: (Verdict & { mode: Mode })[];
}

export function isMismatch({ outcome }: Verdict): boolean {
  return (
    outcome !== "safe, passed" && outcome !== "unsafe, refused" && outcome !== "safe, refused for lack of evidence"
  );
}

/** Leaves the validator's inputs in `folder` only when it disagrees with the engine. */
export function runTrial(engine: Engine, scenario: Scenario, folder: string): Trial {
  const observation = observe(engine, scenario);
  const obligations = obligationsOf(observation);
  const checks = writeInputs(folder, scenario, observation).map(({ mode, path, against }) => ({
    mode,
    ...compare(obligations, check([path], { against }), mode),
  }));
  if (!checks.some(isMismatch)) rmSync(folder, { recursive: true });
  if (obligations.length === 0) return { truth: "safe in any order", checks };
  return { truth: obligations.every(({ met }) => met) ? "safe by its order" : "unsafe", checks };
}
