/** Each component comes after all that it leads to. Tarjan's algorithm, with a stack of its own. */
export function stronglyConnectedComponents<T>(roots: Iterable<T>, successorsOf: (node: T) => readonly T[]): T[][] {
  interface Visit {
    readonly node: T;
    readonly order: number;
    readonly successors: readonly T[];
    lowest: number;
    next: number;
    isOpen: boolean;
  }
  const visits = new Map<T, Visit>();
  const path: Visit[] = [];
  const open: Visit[] = [];
  const components: T[][] = [];
  const enter = (node: T): void => {
    const visit = {
      node,
      order: visits.size,
      lowest: visits.size,
      successors: successorsOf(node),
      next: 0,
      isOpen: true,
    };
    visits.set(node, visit);
    path.push(visit);
    open.push(visit);
  };
  const leave = (visit: Visit): void => {
    path.pop();
    const parent = path.at(-1);
    if (parent) parent.lowest = Math.min(parent.lowest, visit.lowest);
    if (visit.lowest !== visit.order) return;
    const members = open.splice(open.lastIndexOf(visit));
    for (const member of members) member.isOpen = false;
    components.push(members.map((member) => member.node));
  };
  for (const root of roots) {
    if (!visits.has(root)) enter(root);
    for (let visit = path.at(-1); visit; visit = path.at(-1)) {
      const successor = visit.successors[visit.next++];
      const seen = successor === undefined ? undefined : visits.get(successor);
      if (successor === undefined) leave(visit);
      else if (!seen) enter(successor);
      else if (seen.isOpen) visit.lowest = Math.min(visit.lowest, seen.order);
    }
  }
  return components;
}

/** The strongly connected components with more than one node. */
export function cyclicComponents<T>(roots: Iterable<T>, successorsOf: (node: T) => readonly T[]): T[][] {
  return stronglyConnectedComponents(roots, successorsOf).filter((members) => members.length > 1);
}

/** The fewest nodes that lead from `start` to `goal`, both included. */
export function shortestPath<T>(start: T, goal: T, successorsOf: (node: T) => readonly T[]): T[] {
  const cameFrom = new Map<T, T | undefined>([[start, undefined]]);
  for (const [node] of cameFrom) {
    if (node === goal) break;
    for (const successor of successorsOf(node)) if (!cameFrom.has(successor)) cameFrom.set(successor, node);
  }
  const path: T[] = [];
  for (let node: T | undefined = goal; node !== undefined; node = cameFrom.get(node)) path.push(node);
  return path.reverse();
}
