import { existsSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { check } from "../lib/validator";
import { RECORDINGS } from "./support/files";
import { errorsOf } from "./support/verdicts";

const cases = readdirSync(RECORDINGS)
  .filter((name) => existsSync(path.join(RECORDINGS, name, "expected.json")))
  .flatMap((name) =>
    JSON.parse(readFileSync(path.join(RECORDINGS, name, "expected.json"), "utf8")).checks.map((each: any) => ({
      name,
      ...each,
    })),
  );

test("all 96 verdicts are here", () => expect(cases).toHaveLength(96));

test.each(cases)("$name: check $args", ({ name, args: [input, , against], errors, mayError = [], warnings = [] }) => {
  const at = (file: string) => path.join(RECORDINGS, name, file);
  const report = check(at(input), { against: against && at(against), config: false });
  expect(errorsOf(report).filter((rule) => !mayError.includes(rule))).toEqual(errors.toSorted());
  expect(report.findings.filter(({ severity }) => severity === "warning").map(({ rule }) => rule)).toEqual(
    expect.arrayContaining(warnings),
  );
});
