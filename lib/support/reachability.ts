import { stronglyConnectedComponents } from "./cycles";

/** A node, or all the nodes of one cycle. */
interface Component {
  /** The deepest first. */
  readonly successors: readonly Component[];
  /** The length of the longest path that starts here. */
  readonly depth: number;
  /** Its place in the order in which a depth-first search finishes. All that it reaches has a lower rank. */
  rank: number;
  /** It reaches every component with a rank from this one up to its own. */
  firstCovered: number;
  /** It reaches no component with a lower rank than this. */
  lowestReached: number;
}

const NOT_VISITED = -1;

function deepestFirst(a: Component, b: Component): number {
  return b.depth - a.depth;
}

/** Starts from the deepest components, so that one search covers a long chain from end to end. */
function assignRanks(components: readonly Component[]): void {
  let nextRank = 0;
  const path: { component: Component; next: number }[] = [];
  const enter = (component: Component): void => {
    if (component.firstCovered !== NOT_VISITED) return;
    component.firstCovered = nextRank;
    path.push({ component, next: 0 });
  };
  const leave = (component: Component): void => {
    component.rank = component.lowestReached = nextRank++;
    for (const successor of component.successors) {
      component.lowestReached = Math.min(component.lowestReached, successor.lowestReached);
    }
    path.pop();
  };
  for (const root of components.toSorted(deepestFirst)) {
    enter(root);
    for (let visit = path.at(-1); visit; visit = path.at(-1)) {
      const successor = visit.component.successors[visit.next++];
      if (successor) enter(successor);
      else leave(visit.component);
    }
  }
}

/**
 * Answers many questions about paths in one directed graph. One pass gives each node a range of ranks, and the
 * ranges settle most questions with no search, also on a very long chain.
 */
export class Reachability<Node> {
  private readonly components = new Map<Node, Component>();

  /** The graph is all that the roots lead to. */
  constructor(roots: Iterable<Node>, successorsOf: (node: Node) => readonly Node[]) {
    const components = stronglyConnectedComponents(roots, successorsOf).map((members) =>
      this.addComponent(members, successorsOf),
    );
    assignRanks(components);
  }

  /** Whether a path leads from one node to the other. A node of the graph reaches itself. */
  reaches(from: Node, to: Node): boolean {
    const start = this.components.get(from);
    const goal = this.components.get(to);
    if (!start || !goal) return false;
    const seen = new Set([start]);
    for (const component of seen) {
      if (component.rank < goal.rank || component.lowestReached > goal.lowestReached) continue;
      if (component.firstCovered <= goal.rank) return true;
      for (const successor of component.successors) seen.add(successor);
    }
    return false;
  }

  /** Every successor outside the component has been added already. */
  private addComponent(members: readonly Node[], successorsOf: (node: Node) => readonly Node[]): Component {
    const outside = members.flatMap(successorsOf).flatMap((node) => this.components.get(node) ?? []);
    const successors = outside.sort(deepestFirst);
    const depth = (successors[0]?.depth ?? 0) + 1;
    const component = { successors, depth, rank: 0, firstCovered: NOT_VISITED, lowestReached: 0 };
    for (const member of members) this.components.set(member, component);
    return component;
  }
}
