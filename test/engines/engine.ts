import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { mirrorModule } from "./mirror/mirror-module";
import { mirrorReferences, restoreReferences } from "./mirror/names";
import { restorePlan } from "./mirror/restore-plan";
import { restoreState } from "./mirror/restore-state";
import type { Json } from "./scenario/module-writer";
import type { Modules } from "./scenario/render";
import type { Scenario } from "./scenario/scenario";

export const ENGINES = ["terraform", "tofu"] as const;
export type Engine = (typeof ENGINES)[number];

/** What an engine made of a scenario, in the provider's shapes. */
export interface Observation {
  stateBefore: Json;
  plan: Json;
  /** The output of `graph -plan`. */
  graph: string;
  stateAfter: Json;
}

/** The engine itself would not take the scenario, so there is no order to compare. */
export class Rejection extends Error {}

export function observe(engine: Engine, scenario: Scenario): Observation {
  const folder = mkdtempSync(join(tmpdir(), "rocketmq-iac-engine-"));
  const run = (...args: string[]) => runEngine(engine, folder, args.map(mirrorReferences));
  const readState = () => restoreState(JSON.parse(readFileSync(join(folder, "terraform.tfstate"), "utf8")));
  const configure = (modules: Modules) => {
    for (const [path, module] of Object.entries(modules)) {
      mkdirSync(join(folder, path), { recursive: true });
      writeFileSync(join(folder, path, "main.tf.json"), JSON.stringify(mirrorModule(module)));
    }
    if (modules["."]?.module) run("get");
  };
  try {
    writeFileSync(join(folder, "empty.tfrc"), "");
    configure(scenario.before);
    run("apply", "-auto-approve");
    for (const address of scenario.tainted) run("taint", address);
    const stateBefore = readState();
    configure(scenario.after);
    run("plan", "-out=plan", ...scenario.planFlags);
    const plan = restorePlan(JSON.parse(run("show", "-json", "plan")));
    const graph = restoreReferences(run("graph", "-plan=plan"));
    run("apply", "plan");
    return { stateBefore, plan, graph, stateAfter: readState() };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export function versionOf(engine: Engine): string {
  return runEngine(engine, tmpdir(), ["version"]).split("\n")[0] as string;
}

function runEngine(engine: Engine, folder: string, args: string[]): string {
  const { error, status, stdout, stderr } = spawnSync(engine, args, {
    cwd: folder,
    encoding: "utf8",
    timeout: 60_000,
    env: {
      PATH: process.env.PATH,
      HOME: folder,
      CHECKPOINT_DISABLE: "1",
      TF_CLI_CONFIG_FILE: join(folder, "empty.tfrc"),
      TF_CLI_ARGS: "-no-color",
      TF_INPUT: "0",
    },
  });
  if (error) throw error;
  if (status !== 0) throw new Rejection(`${args[0]}: ${/Error: ([^:\n]*)/.exec(stderr)?.[1] ?? stderr}`);
  return stdout;
}
