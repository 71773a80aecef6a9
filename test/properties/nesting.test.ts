import fc from "fast-check";
import { parseJson } from "../../lib/io/json";
import { LIMITS } from "../../lib/io/limits";

const SETTINGS = { seed: 1, numRuns: 150 };

/** Text that could be taken for structure, some of it longer than the scan takes in at once. */
const text = fc
  .tuple(fc.string({ unit: fc.constantFrom(...'"\\[]{}\n,a') }), fc.constantFrom(1, 1, 1, 9000))
  .map(([piece, times]) => piece.repeat(times));

const { value } = fc.letrec<{ value: unknown }>((tie) => ({
  value: fc.oneof(
    { maxDepth: 12, depthSize: "large" },
    text,
    fc.array(tie("value"), { maxLength: 3 }),
    fc.dictionary(fc.constantFrom("a", "]", '"{', "\\"), tie("value"), { maxKeys: 2, noNullPrototype: true }),
  ),
}));

const depthOf = (inside: unknown): number =>
  typeof inside === "object" ? 1 + Math.max(0, ...Object.values(inside as object).map(depthOf)) : 0;

test("documents one after another are read as JSON.parse reads each", () => {
  const documents = fc.array(fc.record({ first: value, second: value }), { minLength: 1, maxLength: 3 });
  fc.assert(
    fc.property(documents, fc.constantFrom(0, 1), (each, indent) => {
      const read = parseJson("file", each.map((document) => JSON.stringify(document, null, indent)).join("\n"));
      expect(JSON.stringify(read) === JSON.stringify(each)).toBe(true);
    }),
    SETTINGS,
  );
});

test("nesting is taken up to the limit and refused past it, whatever is innermost", () => {
  fc.assert(
    fc.property(value, (inside) => {
      const wrapped = (depth: number) => {
        const levels = depth - depthOf(inside);
        return "[".repeat(levels) + JSON.stringify(inside) + "]".repeat(levels);
      };
      expect(parseJson("file", wrapped(LIMITS.nesting))).toHaveLength(1);
      expect(() => parseJson("file", wrapped(LIMITS.nesting + 1))).toThrow("deeper than the limit");
    }),
    SETTINGS,
  );
});

test("a document that is cut off anywhere is refused", () => {
  fc.assert(
    fc.property(value, fc.nat(), (inside, place) => {
      const whole = JSON.stringify({ a: [inside] });
      expect(() => parseJson("file", whole.slice(0, 1 + (place % (whole.length - 1))))).toThrow("cut off");
    }),
    SETTINGS,
  );
});
