const NODE = String.raw`"\[root\] ((?:[^"\\]|\\.)*)"`;
const EDGE = new RegExp(`${NODE} -> ${NODE}`, "g");

export function destructionOf(address: string): string {
  return `${address} (destroy)`;
}

/** The order that an apply graph guarantees. The step that creates or updates an object is its bare address. */
export class Order {
  private readonly waitsFor = new Map<string, string[]>();

  constructor(graph: string) {
    for (const match of graph.matchAll(EDGE)) {
      const [later, earlier] = match.slice(1).map(stepOf) as [string, string];
      this.waitsFor.set(later, [...(this.waitsFor.get(later) ?? []), earlier]);
    }
  }

  has(step: string): boolean {
    return this.waitsFor.has(step);
  }

  guarantees(earlier: string, later: string): boolean {
    const reached = new Set(this.waitsFor.get(later));
    for (const step of reached) this.waitsFor.get(step)?.forEach((next) => reached.add(next));
    return reached.has(earlier);
  }
}

function stepOf(node: string): string {
  return node.replaceAll('\\"', '"').replace(/\(destroy deposed \w+\)$/, "(destroy)");
}
