import { program } from "commander";
import { ENGINES } from "../stand-in/harness";
import { rolloutCandidates, tryRollout } from "./rollout-trial";
import { readCases } from "./stored-case";
import { printCounts, wholeNumber } from "./command-line";

async function judgeRollouts(folder: string, count: number, options: { seeds?: string[]; verbose?: boolean }) {
  const results: [row: string, column: string][] = [];
  let judged = 0;
  for (const candidate of rolloutCandidates(readCases(folder, options.seeds))) {
    const { seed, engine, scenario } = candidate;
    const trial = await tryRollout(candidate).catch(failedTrial);
    const column = `${engine}, ${scenario.language}`;
    results.push([trial.outcome, column]);
    for (const fault of trial.faults) console.log(`${seed} ${column}: ${fault}`);
    if (options.verbose) console.log(`${seed} ${column}: ${trial.outcome}\n${trial.output}`);
    if (trial.faults.length > 0) process.exitCode = 1;
    if (trial.steps > 0 && ++judged === count) break;
  }
  const columns = ENGINES.flatMap((engine) => [`${engine}, json`, `${engine}, hcl`]);
  printCounts(["faulty"], columns, results.sort());
}

const failedTrial = (error: unknown) => ({ steps: 0, outcome: "faulty", faults: [String(error)], output: "" });

void program
  .description("Ask for the rollouts of stored unsafe changes, apply their steps with the engines, and judge them")
  .argument("<folder>")
  .argument("<count>", "how many rollouts", wholeNumber)
  .option("--seeds <seeds...>", "only these changes")
  .option("--verbose", "print what rollout printed")
  .action(judgeRollouts)
  .parseAsync();
