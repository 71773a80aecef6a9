import path from "node:path";
import type { Engine } from "../stand-in/harness";
import type { StoredCase } from "./stored-case";

/** One way to give a change to the validator. Paths start at the case's folder. */
export interface Mode {
  name: string;
  input: string;
  against?: string;
  /** What the validator cannot know from these files. */
  lacks?: ("source" | "state" | "engine")[];
}

const PLAN = "ENGINE/plan.json";
const STATE = "ENGINE/before.tfstate";

export const MODES: Mode[] = [
  { name: "plan", input: PLAN, lacks: ["source", "state"] },
  { name: "plan/state", input: PLAN, against: STATE, lacks: ["source"] },
  { name: "plan+source/state", input: "ENGINE/source/plan.json", against: STATE },
  { name: "json/state", input: "json/after", against: STATE },
  { name: "json/json", input: "json/after", against: "json/before", lacks: ["engine"] },
  { name: "hcl/state", input: "hcl/after", against: STATE },
  { name: "hcl/hcl", input: "hcl/after", against: "hcl/before", lacks: ["engine"] },
];

/** Only a plan shows the flags that it was made with, and older source does not show what is tainted. */
export function showsWholeChange(mode: Mode, { planFlags, tainted }: StoredCase): boolean {
  if (mode.input.endsWith("plan.json")) return true;
  return planFlags.length === 0 && (mode.against === STATE || tainted.length === 0);
}

export function pathsOf(mode: Mode, { folder, hasModules }: StoredCase, engine: Engine) {
  const resolve = (name: string) => {
    // JSON without modules is given as one file, as a CDKTF stack is.
    const file = name.startsWith("json/") && !hasModules ? "main.tf.json" : "";
    return path.join(folder, name.replace("ENGINE", engine), file);
  };
  return { input: resolve(mode.input), against: mode.against ? [resolve(mode.against)] : [] };
}
