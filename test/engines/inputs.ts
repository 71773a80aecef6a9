import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Observation } from "./engine";
import type { Json } from "./scenario/module-writer";
import type { Scenario } from "./scenario/scenario";

export const MODES = ["plan", "plan against state", "JSON against state", "JSON against JSON"] as const;
export type Mode = (typeof MODES)[number];

export interface Input {
  mode: Mode;
  path: string;
  against: string[];
}

/** Writes the files for each way of checking the scenario that could know all of the change. */
export function writeInputs(folder: string, scenario: Scenario, observation: Observation): Input[] {
  mkdirSync(folder, { recursive: true });
  const write = (name: string, content: Json | undefined) => {
    writeFileSync(join(folder, name), JSON.stringify(content, null, 2));
    return join(folder, name);
  };
  const plan = write("plan.json", observation.plan);
  const state = write("before.tfstate", observation.stateBefore);
  const before = write("before.tf.json", scenario.before["."]);
  const after = write("after.tf.json", scenario.after["."]);
  writeFileSync(join(folder, "graph.dot"), observation.graph);

  const inputs: Input[] = [
    { mode: "plan", path: plan, against: [] },
    { mode: "plan against state", path: plan, against: [state] },
  ];
  const hasModules = [scenario.before, scenario.after].some((modules) => Object.keys(modules).length > 1);
  if (hasModules || scenario.planFlags.length > 0) return inputs;
  inputs.push({ mode: "JSON against state", path: after, against: [state] });
  if (scenario.tainted.length === 0) inputs.push({ mode: "JSON against JSON", path: after, against: [before] });
  return inputs;
}
