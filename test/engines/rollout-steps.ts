import { cpSync, existsSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { writeInto, type Files } from "../support/write-files";
import type { Workspace } from "./observe";

const CLI = path.resolve(__dirname, "../../dist/cli.js");
const APPROVAL_LINE = /- \{ .*loss: .* \}/g;

export interface Answer {
  /** The whole source of each step. There are none when `rollout` wrote none. */
  steps: Files[];
  needsEditsByHand: boolean;
  output: string;
}

/** Does what a user does: runs `rollout --out`, pastes the approvals that it prints, and runs it again. */
export async function askForSteps(workspace: Workspace, wanted: Files): Promise<Answer> {
  const { cloud, stateFile } = workspace;
  const source = writeInto(path.join(cloud.folder, "wanted"), wanted);
  const out = path.join(cloud.folder, "steps");
  const rollout = (...flags: string[]) =>
    cloud.run(process.execPath, [CLI, "rollout", ".", "--against", stateFile, ...flags], { cwd: source });

  const approvals = new Set((await rollout()).output.match(APPROVAL_LINE));
  if (approvals.size > 0) writeInto(source, { ".rocketmq-iac.yaml": ["approvals:", ...approvals].join("\n") });
  const { status, output } = await rollout("--out", out);
  const needsEditsByHand = output.includes("need edits by hand");
  if (needsEditsByHand || output.includes("No order of steps")) return { steps: [], needsEditsByHand, output };
  if (status !== 0) throw new Error(`rollout ended with ${status}: ${output}`);

  const count = Number(/Wrote (\d+) step/.exec(output)?.[1]);
  const steps = [];
  for (let step = 1; step <= count; step++) steps.push(await sourceOfStep(workspace, source, `${out}/step-${step}`));
  return { steps, needsEditsByHand, output };
}

/** A step is Terraform JSON that replaces the wanted file, a patch to the wanted source, or the wanted source itself. */
async function sourceOfStep({ cloud }: Workspace, wanted: string, step: string): Promise<Files> {
  const folder = `${step}-source`;
  cpSync(wanted, folder, { recursive: true });
  if (existsSync(step)) cpSync(step, folder, { recursive: true });
  if (existsSync(`${step}.patch`)) await cloud.succeed("git", ["apply", `${step}.patch`], { cwd: folder });
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) =>
    /\.tf(\.json)?$/.test(name),
  );
  return Object.fromEntries(names.map((name) => [name, readFileSync(path.join(folder, name))]));
}
