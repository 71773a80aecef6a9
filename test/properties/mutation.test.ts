import { readdirSync, readFileSync } from "node:fs";
import { load } from "js-yaml";
import path from "node:path";
import { adopt } from "../../lib/adopt/adopt";
import { loadSettings } from "../../lib/check/settings";
import { load as loadInput } from "../../lib/inputs/load";
import { formatBudget } from "../../lib/report/budget";
import { FORMATS } from "../../lib/report/formats";
import { budgetOf, formatReview, InputError, review } from "../../lib/validator";
import { fileWith, RECORDINGS } from "../support/files";
import { seeded } from "../support/random";

const ROUNDS = Number(process.env.MUTATION_ROUNDS ?? 25);
const ODDITIES = [
  null,
  true,
  -1,
  1e300,
  0.5,
  "",
  "__proto__",
  "${",
  "${a.b[}",
  "\ud800",
  "module.a[",
  [],
  [null],
  [[]],
  {},
  { a: {} },
  ["delete", "create"],
];

const STORED = "test/fixtures/format-1";
const samples = [
  ...readdirSync(RECORDINGS, { recursive: true, encoding: "utf8" })
    .filter((file) => /(plan\.json|before\.tfstate|after\.tf\.json)$/.test(file))
    .map((file) => path.join(RECORDINGS, file)),
  ...Array(8)
    .fill([`${STORED}/terraform.tfstate`, `${STORED}/rocketmq.yaml`])
    .flat(),
];

function mutate(document: any, { below, pick }: ReturnType<typeof seeded>) {
  const places: [any, string][] = [];
  JSON.stringify(document, function (key, value) {
    // Planned values and drift are never read, and would soak up most of the mutations.
    if (key === "planned_values" || key === "resource_drift") return undefined;
    if (key) places.push([this, key]);
    return value;
  });
  for (let count = 1 + below(4); count > 0; count--) {
    const [[parent, key], [donor, donorKey]] = [pick(places), pick(places)];
    const replacement = [undefined, pick(ODDITIES), pick(ODDITIES), donor[donorKey]][below(4)];
    parent[key] = replacement === undefined ? undefined : JSON.parse(JSON.stringify(replacement));
  }
  return JSON.stringify(document);
}

function useInEveryWay(file: string, against: string | undefined) {
  const result = review(file, { against, config: false });
  for (const format of FORMATS) expect(formatReview(result, format)).not.toMatch(/\[object Object\]/);
  formatBudget(budgetOf(result.change.after));
  for (const input of loadInput(file))
    if (input.kind === "state") adopt(input, "moved", loadSettings({ config: false }));
}

test.each(samples.map((file, seed) => [path.relative(".", file), seed]))(
  "a mutation of %s gives a verdict or a clear error, never a crash",
  (file, seed) => {
    const random = seeded(seed);
    const sibling = (name: string) => path.join(path.dirname(file), name);
    let verdicts = 0;
    for (let round = 0; round < ROUNDS; round++) {
      const mutant = fileWith(mutate(load(readFileSync(file, "utf8")), random));
      const isBaseline = file.endsWith("before.tfstate") && round % 2 === 0;
      try {
        if (isBaseline)
          useInEveryWay(
            readdirSync(sibling(".")).includes("after.tf.json") ? sibling("after.tf.json") : sibling("plan.json"),
            mutant,
          );
        else useInEveryWay(mutant, file.endsWith("after.tf.json") ? sibling("before.tfstate") : undefined);
        verdicts++;
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
      }
    }
    expect(verdicts).toBeGreaterThan(0);
  },
);
