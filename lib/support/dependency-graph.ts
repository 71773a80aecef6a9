import { cached } from "./collections";

/** Edges are worked out on demand, since most questions are answered by a resource's own references. */
export class DependencyGraph {
  private readonly edges = new Map<string, readonly string[]>();

  constructor(private readonly findEdges: (node: string) => readonly string[]) {}

  edgesOf(node: string): readonly string[] {
    return cached(this.edges, node, () => this.findEdges(node));
  }

  /** Whether a goal is among the starts or all that they depend on, never passing through an avoided node. */
  reaches(starts: readonly string[], isGoal: (node: string) => boolean, avoided?: ReadonlySet<string>): boolean {
    if (!avoided && starts.some(isGoal)) return true;
    const seen = new Set(starts);
    for (const node of seen) {
      if (avoided?.has(node)) continue;
      if (isGoal(node)) return true;
      for (const next of this.edgesOf(node)) seen.add(next);
    }
    return false;
  }

  /** The starts and all that they depend on. */
  closure(starts: readonly string[]): Set<string> {
    const seen = new Set(starts);
    for (const node of seen) for (const next of this.edgesOf(node)) seen.add(next);
    return seen;
  }
}
