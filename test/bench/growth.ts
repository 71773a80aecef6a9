import { spawnSync } from "node:child_process";
import { race, type Measurement } from "./measure";
import { count, shown, times, type Table } from "./table";
import * as inputs from "./workspace";

const { app, cli, detachedManifest, folder, inCopyOf, inFolder, manifest, plan, repository, source, state } = inputs;
const SIZES = (process.env.BENCH_SIZES ?? "10,1000,10000").split(",").map(Number);

function prepare([command, ...args]: string[], env = {}) {
  spawnSync(command as string, args, { cwd: folder, env: { ...process.env, ...env }, stdio: "ignore" });
}

function terraformJson(size: number) {
  prepare(cli("synth", manifest(size), "--out", `json-${size}`));
  return `json-${size}/main.tf.json`;
}

function manyStacks(size: number) {
  prepare(app("checked-app", size, Math.min(size / 5, 200)), { CDKTF_OUTDIR: `stacks-${size}` });
  return `stacks-${size}`;
}

/** Growth is how much more time the last size takes than the one before. Ten times the input may cost twelve times. */
function growthTable(jobs: Record<string, (size: number) => string[]>): Table {
  const rows = Object.entries(jobs).map(([name, command]) => {
    const results = Object.values(race(Object.fromEntries(SIZES.map((size) => [size, command(size)])), folder, 0.5));
    const [smaller, larger] = results.slice(-2) as [Measurement, Measurement];
    return [name, ...results.map(shown), times(larger.seconds / smaller.seconds)];
  });
  return [["Job", ...SIZES.map(count), "Last step's growth"], ...rows];
}

export const commandTable = () =>
  growthTable({
    "`check` a manifest": (size) => cli("check", manifest(size)),
    "`check` Terraform JSON": (size) => cli("check", terraformJson(size)),
    "`check` a state": (size) => cli("check", state(size)),
    "`check` a first plan": (size) => cli("check", inputs.firstPlan(size)),
    "`check` a manifest against a state": (size) => cli("check", detachedManifest(size), "--against", state(size)),
    "`check` source against source": (size) => cli("check", source(size), "--against", source(size, "tfvars map")),
    "`check()` of the library, on source": (size) => inputs.library(source(size)),
    "`check` a plan, in all seven formats": (size) => [
      ...cli("check", plan(size)),
      ...["json", "sarif", "github", "gitlab", "junit", "markdown"].map((format) => `--report=${format}=out.${format}`),
    ],
    "`check` a repository against `git:HEAD`": (size) =>
      inFolder(repository(size), cli("check", "--against", "git:HEAD")),
    "`pull-request`": (size) => inFolder(repository(size), cli("pull-request", "--base", "HEAD")),
    "`check --diff`": (size) => cli("check", source(size, "plain blocks"), "--diff"),
    "`check --fix`": (size) => inCopyOf(source(size, "plain blocks"), cli("check", "--fix")),
    "`init` in a repository": (size) =>
      inCopyOf(repository(size), cli("init", "--from", "https://example.com/rocketmq-iac.tgz")),
    "`synth`": (size) => cli("synth", manifest(size), "--out", "synthesized"),
    "`rollout`": (size) => cli("rollout", detachedManifest(size), "--against", state(size), "--out", "steps"),
    "`rollout` of source": (size) =>
      cli("rollout", inputs.detachedSource(size), "--against", source(size, "plain blocks"), "--out", "patches"),
    "`budget`": (size) => cli("budget", manifest(size)),
    "`graph`": (size) => cli("graph", manifest(size)),
    "`import`": (size) => cli("import", state(size)),
  });

export const shapeTable = () =>
  growthTable({
    "one dead-letter chain": (size) => cli("check", manifest(size, "chain")),
    "dense cycles": (size) => cli("check", manifest(size, "cycles")),
    "one target for every group": (size) => cli("check", manifest(size, "sharedTarget")),
    "every resource faulty": (size) => cli("check", manifest(size, "allFaulty")),
    "source with a block for each resource": (size) => cli("check", source(size, "plain blocks")),
    "one map given to every instance of a module": (size) => cli("check", source(size, "shared map")),
    "up to 200 stacks": (size) => cli("check", manyStacks(size)),
    "modules 30 deep": (size) => cli("check", inputs.firstPlan(size, 30)),
  });
