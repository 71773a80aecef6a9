import { ENGINES } from "../stand-in/harness";
import { folderWith } from "../support/files";
import { describeWith } from "../support/programs";
import { checkCase, type Trial } from "./check-case";
import { isMismatch } from "./comparison";
import { rolloutCandidates, tryRollout } from "./rollout-trial";
import { readCases, recordCases, type StoredCase } from "./stored-case";

const COUNT = 20;
const ROLLOUTS = 6;

describeWith([...ENGINES, "git"], "the validator against both engines, on random changes", () => {
  let cases: StoredCase[];
  let trials: Trial[];

  beforeAll(async () => {
    const folder = folderWith();
    await recordCases(folder, COUNT, 1);
    cases = readCases(folder);
    trials = cases.flatMap((stored) => checkCase(stored));
  }, 300_000);

  test("misses nothing, and has no false finding unless -target skips a planned step", () => {
    expect(trials.flatMap(({ checks }) => checks.filter(isMismatch))).toEqual([]);
  });

  test("the oracle calls every change unsafe that the service refused", () => {
    const refused = trials.filter(({ refusals }) => refusals.length > 0);
    expect(new Set(refused.map(({ safety }) => safety))).toEqual(new Set(["unsafe"]));
  });

  test("each step of a rollout is safe, and the last one is the wanted configuration", async () => {
    const rollouts = [];
    for (const candidate of [...rolloutCandidates(cases)].slice(0, ROLLOUTS))
      rollouts.push(await tryRollout(candidate));
    expect(rollouts.flatMap(({ faults }) => faults)).toEqual([]);
    expect(rollouts.filter(({ steps }) => steps > 1).length).toBeGreaterThan(1);
  });

  test.each(["unsafe", "safe by its order"])("many of the changes are %s", (safety) => {
    expect(trials.filter((trial) => trial.safety === safety).length).toBeGreaterThan(trials.length / 6);
  });
});
