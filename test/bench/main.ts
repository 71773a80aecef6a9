// `npm run bench [plans] [small] [synthesis] [scaling] [shapes]` prints the tables of docs/speed.md.
import { markdownTable } from "markdown-table";
import { spawnSync } from "node:child_process";
import { rmSync } from "node:fs";
import { race, type Measurement } from "./measure";
import * as inputs from "./workspace";

const { app, cli, conftest, folder, manifest, parseFloor, plan, state } = inputs;
const SIZES = [1000, 10_000, 100_000];

const shown = ({ seconds, megabytes }: Measurement) => `${seconds.toPrecision(3)} s, ${Math.round(megabytes)} MB`;
const times = (ratio: number) => `${ratio.toPrecision(3)}×`;
const count = (size: number) => size.toLocaleString("en-US");
const verdict = (isMet: boolean) => (isMet ? "met" : "**missed**");

function run([command, ...args]: string[], env = {}) {
  spawnSync(command as string, args, { cwd: folder, env: { ...process.env, ...env }, stdio: "ignore" });
}

function terraformJson(size: number) {
  run(cli("synth", manifest(size), "--out", `json-${size}`));
  return `json-${size}/main.tf.json`;
}

const TABLES: Record<string, () => string[][]> = {
  plans: () => [
    [
      "Resources",
      "`check`",
      "conftest",
      "Parse floor",
      "Faster than conftest",
      "Floor's time",
      "Floor's memory",
      "Target",
    ],
    ...SIZES.map((size) => {
      const { ours, peer, floor } = race(
        { ours: cli("check", plan(size)), peer: conftest(plan(size)), floor: parseFloor(plan(size)) },
        folder,
      );
      const [lead, time, memory] = [
        peer.seconds / ours.seconds,
        ours.seconds / floor.seconds,
        ours.megabytes / floor.megabytes,
      ];
      const isMet = size === 1000 ? lead >= 5 : lead >= 10 && time <= 2 && memory <= 2;
      return [
        count(size),
        shown(ours),
        shown(peer),
        shown(floor),
        times(lead),
        times(time),
        times(memory),
        verdict(isMet),
      ];
    }),
  ],
  small: () => [
    ["10 resources as", "`check`", "Parse floor", "Floor's time", "Target"],
    ...Object.entries({
      plan: plan(10),
      state: state(10),
      "Terraform JSON": terraformJson(10),
      manifest: manifest(10),
    }).map(([name, file]) => {
      const { ours, floor } = race({ ours: cli("check", file), floor: parseFloor(file) }, folder);
      return [
        name,
        shown(ours),
        shown(floor),
        times(ours.seconds / floor.seconds),
        verdict(ours.seconds <= 1.5 * floor.seconds),
      ];
    }),
  ],
  synthesis: () => [
    ["Resources", "With every check", "Unchecked bindings", "Faster", "Target"],
    ...Object.entries({ 10: 1 / 1.15, 1000: 1, 10_000: 2 }).map(([size, target]) => {
      const { ours, peer } = race(
        { ours: app("checked-app", Number(size)), peer: app("unchecked-app", Number(size)) },
        folder,
      );
      return [
        count(Number(size)),
        shown(ours),
        shown(peer),
        times(peer.seconds / ours.seconds),
        verdict(peer.seconds / ours.seconds >= target),
      ];
    }),
  ],
  scaling: () => {
    const formats = ["json", "sarif", "github", "gitlab", "junit", "markdown"];
    return scaling({
      "`check` a manifest": (size) => cli("check", manifest(size)),
      "`check` Terraform JSON": (size) => cli("check", terraformJson(size)),
      "`check` a state": (size) => cli("check", state(size)),
      "`check` a first plan": (size) => cli("check", inputs.firstPlan(size)),
      "`check --against` a state": (size) => cli("check", inputs.detachedManifest(size), "--against", state(size)),
      ...Object.fromEntries(
        formats.map((format) => [
          `\`--format ${format}\``,
          (size: number) => cli("check", plan(size), "--format", format),
        ]),
      ),
      "`synth`": (size) => cli("synth", manifest(size), "--out", "synthesized"),
      "`rollout`": (size) => cli("rollout", inputs.detachedManifest(size), "--against", state(size), "--out", "steps"),
      "`budget`": (size) => cli("budget", manifest(size)),
      "`graph`": (size) => cli("graph", manifest(size)),
      "`import`": (size) => cli("import", state(size)),
    });
  },
  shapes: () => {
    const other = race(
      { ours: cli("check", inputs.mostlyOtherPlan()), floor: parseFloor(inputs.mostlyOtherPlan()) },
      folder,
    );
    console.log(
      `A 200 MB plan with ten RocketMQ resources: ${shown(other.ours)}, against a parse floor of ${shown(other.floor)}.\n`,
    );
    const manyStacks = (size: number) => {
      run(app("checked-app", size, 200), { CDKTF_OUTDIR: `stacks-${size}` });
      return cli("check", `stacks-${size}`);
    };
    return scaling({
      "one dead-letter chain": (size) => cli("check", manifest(size, "chain")),
      "dense cycles": (size) => cli("check", manifest(size, "cycles")),
      "one target for every group": (size) => cli("check", manifest(size, "sharedTarget")),
      "every resource faulty, manifest": (size) => cli("check", manifest(size, "allFaulty")),
      "every resource faulty, plan": (size) => cli("check", plan(size, "allFaulty")),
      "200 stacks": manyStacks,
      "modules 30 deep": (size) => cli("check", inputs.firstPlan(size, 30)),
    });
  },
};

/** Linear means that ten times the input costs at most twelve times the time and memory, which allows for noise. */
function scaling(jobs: Record<string, (size: number) => string[]>) {
  const rows = Object.entries(jobs).map(([name, command]) => {
    const results = Object.values(race(Object.fromEntries(SIZES.map((size) => [size, command(size)])), folder, 2));
    const growths = results
      .slice(1)
      .flatMap((result, index) =>
        (["seconds", "megabytes"] as const).map((unit) => result[unit] / (results[index] as Measurement)[unit]),
      );
    const steepest = Math.max(...growths);
    return [name, ...results.map(shown), times(steepest), verdict(steepest <= 12)];
  });
  return [["Job", ...SIZES.map(count), "Steepest growth", "Target"], ...rows];
}

try {
  const chosen = process.argv.slice(2);
  for (const [name, table] of Object.entries(TABLES)) {
    if (chosen.length === 0 || chosen.includes(name)) console.log(`${markdownTable(table())}\n`);
  }
} finally {
  if (!process.env.BENCH_DIR) rmSync(folder, { recursive: true, force: true });
}
