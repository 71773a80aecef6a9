import { cyclicComponents } from "../../lib/support/cycles";
import { seeded } from "../support/random";

const NODES = [0, 1, 2, 3, 4, 5, 6, 7];

test("the cycles of a random graph are its sets of nodes that all reach each other", () => {
  const random = seeded(1);
  for (let round = 0; round < 300; round++) {
    const edges = NODES.map(() => NODES.filter(() => random.next() < 0.2));
    const reach = NODES.map((start) => {
      const reached = new Set([start]);
      for (const node of reached) edges[node]?.forEach((next) => reached.add(next));
      return reached;
    });
    const expected = NODES.map((a) => NODES.filter((b) => reach[a]?.has(b) && reach[b]?.has(a))).filter(
      (members, node) => members.length > 1 && members[0] === node,
    );
    const found = cyclicComponents(NODES, (node) => edges[node] ?? []);
    expect(found.map((members) => members.toSorted()).sort()).toEqual(expected);
  }
});
