import path from "node:path";
import { race } from "./measure";
import { againstGoal, count, shown, type Table } from "./table";
import { app, cli, folder, plan, source, throughCdktf } from "./workspace";

/** These ratios are within the noise of their goals, so they get more runs. */
const SECONDS_NEAR_A_GOAL = 12;
const POLICY = path.join(__dirname, "dead-letter.rego");
const conftest = (file: string) => ["conftest", "test", "--no-color", "--policy", POLICY, file];
const tflint = (root: string) => ["tflint", "--force", "--call-module-type=local", `--chdir=${root}`];

/** With the checks that are built in, and no network. */
function trivy(root: string) {
  const offline = ["--skip-check-update", "--skip-version-check", "--disable-telemetry", "--cache-dir=trivy-cache"];
  return [
    "trivy",
    "config",
    "--quiet",
    ...offline,
    "--misconfig-scanners=terraform",
    `--tf-vars=${root}/terraform.tfvars`,
    root,
  ];
}

export function sourceTable(): Table {
  const rows = (["small modules", "module calls", "tfvars map"] as const).flatMap((shape) =>
    [10, 1000, 10_000].map((size) => {
      const root = source(size, shape);
      const { ours, ...peers } = race({ ours: cli("check", root), trivy: trivy(root), tflint: tflint(root) }, folder);
      const fastest = { seconds: Math.min(peers.trivy.seconds, peers.tflint.seconds) };
      const goal = againstGoal(ours, fastest, size === 10 ? 1 / 1.5 : 10);
      return [shape, count(size), shown(ours), shown(peers.trivy), shown(peers.tflint), ...goal];
    }),
  );
  return [["Shape", "Resources", "`check`", "trivy", "tflint", "Faster than the fastest", "Goal"], ...rows];
}

export function planTable(): Table {
  const rows = [[10], [1000, 4], [10_000, 10]].map(([size = 0, goal]) => {
    const { ours, peer } = race(
      { ours: cli("check", plan(size)), peer: conftest(plan(size)) },
      folder,
      SECONDS_NEAR_A_GOAL,
    );
    return [count(size), shown(ours), shown(peer), ...againstGoal(ours, peer, goal)];
  });
  return [["Resources", "`check`", "conftest", "Faster", "Goal"], ...rows];
}

/** One resource in five is a dead-letter topic with no alarm, which gives a note. */
export function synthesisTable(): Table {
  const row = (way: string, size: number, run: (command: string[]) => string[], goal?: number) => {
    const { ours, peer } = race(
      { ours: run(app("checked-app", size)), peer: run(app("unchecked-app", size)) },
      folder,
      SECONDS_NEAR_A_GOAL,
    );
    return [way, count(size), count(size / 5), shown(ours), shown(peer), ...againstGoal(ours, peer, goal)];
  };
  const directly = (command: string[]) => command;
  return [
    ["Run by", "Resources", "Notes", "With every check", "Unchecked bindings", "Faster", "Goal"],
    row("`node`", 10, directly),
    row("`node`", 1000, directly),
    row("`node`", 10_000, directly, 2),
    row("`cdktf synth`", 10, throughCdktf),
    row("`cdktf synth`", 10_000, throughCdktf),
  ];
}
