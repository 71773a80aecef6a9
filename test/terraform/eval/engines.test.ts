import { isDeepStrictEqual } from "node:util";
import { allFunctions } from "../../../lib/terraform/eval/functions";
import { folderWith } from "../../support/files";
import { describeWith } from "../../support/programs";
import { engineOutcomes, ENGINES, ourOutcome, scopeWith, type Outcome } from "./engine-comparison";
import { FILES, KNOWN, UNKNOWN, VARIABLES } from "./expression-table";
import { randomCalls, randomExpressions } from "./random-expressions";

const SEED = Number(process.env.EXPRESSION_SEED ?? 1);
const RUNS = Number(process.env.EXPRESSION_RUNS ?? 1500);

function compare(expressions: string[]) {
  const folder = folderWith(FILES);
  const [known, unknown] = [scopeWith(folder, VARIABLES), scopeWith(folder, VARIABLES, true)];
  const byEngine = ENGINES.map((engine) => engineOutcomes(engine, folder, VARIABLES, expressions));
  return expressions.map((expression, index) => ({
    expression,
    ours: ourOutcome(expression, known),
    withoutVariables: ourOutcome(expression, unknown),
    engines: byEngine.map((outcomes) => outcomes[index] as Outcome),
  }));
}

type Row = ReturnType<typeof compare>[number];

/** Where the engines differ, either is right. */
const agrees = ({ ours, engines }: Row) => engines.some((outcome) => isDeepStrictEqual(ours, outcome));

const jsonOf = (outcome: Outcome) => (typeof outcome === "object" ? outcome.json : outcome);

const hasWrongValue = ({ ours, engines }: Row) =>
  engines.every((outcome) => outcome !== "error" && jsonOf(outcome) !== jsonOf(ours));

const shown = (rows: Row[]) => rows.map((row) => JSON.stringify(row));

test("the table calls every function", () => {
  const text = KNOWN.join("\n");
  expect([...allFunctions().keys()].filter((name) => !new RegExp(`\\b${name}\\(`).test(text))).toEqual([]);
});

describeWith(ENGINES, "the evaluator against both engines", () => {
  test("each expression of the table has the engines' value and type, or fails as they do", () => {
    expect(shown(compare(KNOWN).filter((row) => !agrees(row)))).toEqual([]);
  });

  test("what cannot be worked out exactly is unknown", () => {
    const rows = compare(UNKNOWN);
    expect(shown(rows.filter(({ ours, engines }) => ours !== "unknown" || engines.includes("error")))).toEqual([]);
  });

  test("a function that is called with any arguments gives the engines' value, or fails as they do", () => {
    // The first argument of `templatestring` has to be written as a reference, which is not checked here.
    const names = [...allFunctions().keys()].filter((name) => name !== "templatestring");
    const rows = compare(randomCalls(SEED, RUNS, names));
    expect(shown(rows.filter((row) => row.ours !== "unknown" && !agrees(row)))).toEqual([]);
  });

  describe("on generated expressions", () => {
    let rows: Row[];
    beforeAll(() => {
      rows = compare(randomExpressions(SEED, RUNS));
    });

    test("no value is wrong, and most are known", () => {
      const differing = rows.filter((row) => row.ours !== "unknown" && !agrees(row));
      expect(shown(differing.filter(hasWrongValue))).toEqual([]);
      // Now and then the engines take a type from a part that has an error and is not used, or refuse it for that type.
      expect(shown(differing.length > RUNS / 1000 ? differing : [])).toEqual([]);
      expect(rows.filter(({ ours }) => typeof ours === "object").length).toBeGreaterThan(RUNS * 0.6);
    });

    test("a value that is given without knowing the variables is the one that they lead to", () => {
      // A conditional may make a string of a number or bool, for the sake of a result that is not known here.
      const unquoted = ({ json }: { json: string }) => json.replaceAll('"', "");
      const isWrong = ({ withoutVariables: ours, engines }: Row) =>
        ours !== "unknown" &&
        engines.every(
          (outcome) => typeof outcome === "object" && (ours === "error" || unquoted(ours) !== unquoted(outcome)),
        );
      expect(shown(rows.filter(isWrong))).toEqual([]);
    });
  });
});
