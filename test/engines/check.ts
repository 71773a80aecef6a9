import { Option, program } from "commander";
import { ENGINES } from "../stand-in/harness";
import { checkCase, type Trial } from "./check-case";
import { isMismatch, OUTCOMES } from "./comparison";
import { MODES } from "./modes";
import { SAFETIES } from "./oracle/truth";
import { readCases, type StoredCase } from "./stored-case";
import { printCounts } from "./command-line";

const MODE_NAMES = MODES.map(({ name }) => name);

function checkFolder(folder: string, options: { modes: string[]; seeds?: string[] }) {
  const modes = MODES.filter(({ name }) => options.modes.includes(name));
  const cases = readCases(folder, options.seeds);
  if (cases.length === 0) program.error(`${folder} holds no such case`);
  const trials = cases.flatMap((stored) => checkCase(stored, modes));
  const mismatches = trials.flatMap(mismatchesOf);
  for (const mismatch of mismatches) console.log(mismatch);

  console.log(`\n${cases.length} changes, seeds ${cases[0]?.seed} to ${cases.at(-1)?.seed}`);
  printCounts(SAFETIES, ENGINES, [
    ...trials.map(({ safety, engine }): [string, string] => [safety, engine]),
    ...trials.filter(wasRefused).map(({ engine }): [string, string] => ["(refused by the service when run)", engine]),
    ...cases.flatMap(rejectionsOf),
  ]);
  const checks = trials.flatMap((trial) => trial.checks);
  printCounts(
    OUTCOMES,
    options.modes,
    checks.map(({ outcome, mode }) => [outcome, mode]),
  );
  process.exitCode = mismatches.length > 0 ? 1 : 0;
}

const wasRefused = (trial: Trial) => trial.refusals.length > 0;

function mismatchesOf(trial: Trial): string[] {
  const label = `${trial.seed} ${trial.engine}`;
  const lines = trial.checks
    .filter(isMismatch)
    .map(({ mode, outcome, detail, command }) => `${label} ${mode}: ${outcome}: ${detail}\n    check ${command}`);
  if (wasRefused(trial) && trial.safety !== "unsafe") lines.push(`${label}: the oracle missed ${trial.refusals[0]}`);
  return lines;
}

function rejectionsOf({ runs }: StoredCase): [string, string][] {
  return Object.entries(runs).flatMap(([engine, run]) =>
    "rejection" in run ? [[`rejected by ${run.rejection}`, engine]] : [],
  );
}

program
  .description("Check stored changes with the validator, and compare its findings with what the engines did")
  .argument("<folder>")
  .addOption(new Option("--modes <names...>", "only these ways of checking").choices(MODE_NAMES).default(MODE_NAMES))
  .option("--seeds <seeds...>", "only these changes")
  .action(checkFolder)
  .parse();
