import fc from "fast-check";
import { Reachability } from "../../lib/support/reachability";

const NODES = [...Array(12).keys()];
const node = fc.constantFrom(...NODES);

test("it agrees with a plain search on random graphs, with and without cycles", () => {
  const property = fc.property(fc.array(fc.tuple(node, node), { maxLength: 24 }), fc.boolean(), (pairs, isAcyclic) => {
    const edges = isAcyclic ? pairs.filter(([from, to]) => from < to) : pairs;
    const successorsOf = (from: number) => edges.filter((edge) => edge[0] === from).map((edge) => edge[1]);
    const reachability = new Reachability(NODES, successorsOf);
    for (const from of NODES) {
      const reached = new Set([from]);
      for (const each of reached) successorsOf(each).forEach((next) => reached.add(next));
      expect(NODES.filter((to) => reachability.reaches(from, to))).toEqual(NODES.filter((to) => reached.has(to)));
    }
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test("a node that the roots do not lead to is not in the graph", () => {
  expect(new Reachability([1], () => []).reaches(1, 2)).toBe(false);
});
