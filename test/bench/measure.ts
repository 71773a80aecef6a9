import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import path from "node:path";

export interface Measurement {
  seconds: number;
  megabytes: number;
}

/** A job is stopped after this long, and counts as having taken that. */
export const LONGEST_SECONDS = 45;
const TIMED_OUT = 124;

const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1] as number;

const env = {
  ...process.env,
  // The app runs as the CDKTF CLI runs it, so it looks for its state too.
  CDKTF_CONTINUE_SYNTH_ON_ERROR_ANNOTATIONS: "true",
  // Loading certificates can more than double Node's start-up, which would pad every floor and burden no peer.
  NODE_EXTRA_CA_CERTS: process.env.BENCH_CA_CERTS,
  NODE_OPTIONS: undefined,
  CHECKPOINT_DISABLE: "1",
  DISABLE_VERSION_CHECK: "true",
};

/** A checker exits with 1 when it finds errors. For any other program that is a failure, whose time means nothing. */
function exitCodesOf(command: string[]) {
  const isChecker = command.some((word) => word === "conftest" || word.endsWith("dist/cli.js"));
  return isChecker ? [0, 1, TIMED_OUT] : [0, TIMED_OUT];
}

function once(command: string[], cwd: string): Measurement {
  const peakFile = path.join(cwd, "peak");
  const start = performance.now();
  const { status, stderr, error } = spawnSync(
    "time",
    ["-f", "%M", "-o", peakFile, "timeout", String(LONGEST_SECONDS), ...command],
    {
      cwd,
      env,
      stdio: ["ignore", "pipe", "pipe"],
      maxBuffer: 2 ** 30,
    },
  );
  const seconds = (performance.now() - start) / 1000;
  if (error) throw new Error("the benchmark needs GNU time on PATH");
  if (!exitCodesOf(command).includes(status as number) || /^\s+at /m.test(String(stderr)))
    throw new Error(`${command.join(" ")} failed: ${String(stderr).slice(0, 2000)}`);
  return { seconds, megabytes: Number(readFileSync(peakFile, "utf8").trim().split("\n").at(-1)) / 1024 };
}

/** Medians of whole processes. The commands take turns, so that a noisy moment hits them alike. */
export function race<Name extends string>(
  commands: Record<Name, string[]>,
  cwd: string,
  seconds = 3,
): Record<Name, Measurement> {
  const entries = Object.entries<string[]>(commands).map(([name, command]) => ({
    name,
    command,
    runs: [] as Measurement[],
  }));
  const isEnough = ({ runs }: (typeof entries)[number]) => {
    const spent = runs.reduce((total, { seconds }) => total + seconds, 0);
    return runs.length >= 101 || (runs.length >= 3 && spent > seconds) || spent > 15;
  };
  while (!entries.every(isEnough))
    for (const entry of entries.filter((each) => !isEnough(each))) entry.runs.push(once(entry.command, cwd));
  const medians = entries.map(({ name, runs }) => [
    name,
    { seconds: median(runs.map(({ seconds }) => seconds)), megabytes: median(runs.map(({ megabytes }) => megabytes)) },
  ]);
  return Object.fromEntries(medians);
}
