import { ENGINES } from "../stand-in/harness";
import { folderWith } from "../support/files";
import { describeWith } from "../support/programs";
import { checkCase, type Trial } from "./check-case";
import { isMismatch } from "./comparison";
import { MODES } from "./modes";
import { readCases, recordCases } from "./stored-case";

const COUNT = 24;

describeWith([...ENGINES], "the validator against both engines, on random changes", () => {
  let trials: Trial[];

  beforeAll(async () => {
    const folder = folderWith();
    await recordCases(folder, COUNT, 1);
    trials = readCases(folder).flatMap((stored) => checkCase(stored, MODES.slice(0, 2)));
  }, 300_000);

  test("misses nothing, and has no false finding unless -target skips a planned step", () => {
    expect(trials.flatMap(({ checks }) => checks.filter(isMismatch))).toEqual([]);
  });

  test("the oracle calls every change unsafe that the service refused", () => {
    const refused = trials.filter(({ refusals }) => refusals.length > 0);
    expect(new Set(refused.map(({ safety }) => safety))).toEqual(new Set(["unsafe"]));
  });

  test.each(["unsafe", "safe by its order"])("many of the changes are %s", (safety) => {
    expect(trials.filter((trial) => trial.safety === safety).length).toBeGreaterThan(trials.length / 6);
  });
});
