import { cached } from "./collections";

/** A directed graph whose edges are worked out when a search first needs them. */
export class DependencyGraph {
  private readonly edges = new Map<string, readonly string[]>();

  constructor(private readonly findEdges: (node: string) => readonly string[]) {}

  /** Whether a goal is among the starts and all that they depend on. */
  reaches(starts: readonly string[], isGoal: (node: string) => boolean): boolean {
    const seen = new Set(starts);
    for (const node of seen) {
      if (isGoal(node)) return true;
      for (const next of cached(this.edges, node, () => this.findEdges(node))) seen.add(next);
    }
    return false;
  }
}
