import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describeWith } from "../support/programs";
import { runCampaign } from "./campaign";
import { ENGINES } from "./engine";

const COUNT = 40;

describeWith(["terraform", "tofu"], "the validator against the engines", () => {
  test.each(ENGINES.map((engine, index) => ({ engine, firstSeed: 1 + index * 100 })))(
    "agrees with $engine on random changes from seed $firstSeed",
    ({ engine, firstSeed }) => {
      const folder = mkdtempSync(join(tmpdir(), "rocketmq-iac-mismatches-"));
      try {
        const trials = [...runCampaign([engine], COUNT, firstSeed, folder)].filter((result) => "checks" in result);
        const checks = trials.flatMap(({ seed, checks }) => checks.map((check) => ({ seed, ...check })));
        expect(checks.filter(({ outcome }) => outcome === "unsafe, missed")).toEqual([]);
        expect(checks.filter(({ outcome }) => outcome === "safe, falsely refused")).toEqual([]);
        for (const truth of ["unsafe", "safe by its order"]) {
          expect(trials.filter((trial) => trial.truth === truth).length).toBeGreaterThan(COUNT / 5);
        }
      } finally {
        rmSync(folder, { recursive: true });
      }
    },
  );
});
