import { byName, cached } from "../support/collections";
import { isDeadLetterTopic, type Group, type Topic, type Topology } from "../model/topology";
import { cyclicComponents, shortestPath } from "../support/cycles";

/** A place that a message passes through. */
type FlowNode = Topic | Group;

export interface Loop {
  readonly group: Group;
  /** From the group's dead-letter topic back to the group. */
  readonly path: readonly FlowNode[];
}

export function targetsOwnSource({ target, topics }: Group): boolean {
  return target !== undefined && topics !== undefined && topics.includes(target);
}

function successorsOf(node: FlowNode): readonly FlowNode[] {
  if (node.kind === "topic") return node.readers;
  return node.target && !targetsOwnSource(node) ? [node.target, ...node.republishesTo] : node.republishesTo;
}

/**
 * How dead letters move. The rules `to-source`, `loop`, `shared-consumer` and `chain` share it, so that one cause
 * is reported by the first of them alone.
 */
export class Flow {
  private static readonly known = new WeakMap<Topology, Flow>();
  readonly loops: Loop[] = [];
  private readonly looping = new Set<FlowNode>();
  private readonly sources = new Map<Topic, Set<Topic>>();

  static of(topology: Topology): Flow {
    return cached(Flow.known, topology, () => new Flow(topology));
  }

  private constructor({ topics, groups }: Topology) {
    const passesOn = (reader: Group): boolean => successorsOf(reader).length > 0;
    const leadsOn = new Set(topics.filter(({ readers }) => readers.some(passesOn)));
    const roots = groups.filter((group) => group.target && group.topics && leadsOn.has(group.target));
    for (const component of cyclicComponents<FlowNode>(roots, successorsOf)) this.addLoop(new Set(component));
  }

  /** The topics whose dead letters arrive in the target, as far as they are declared. */
  sourcesOf(target: Topic): ReadonlySet<Topic> {
    return cached(this.sources, target, () => new Set(target.targetOf.flatMap((group) => group.topics ?? [])));
  }

  /** The dead-letter topics that the group reads, unless an earlier rule reports the group. */
  deadLettersReadBy(group: Group): Topic[] {
    if (!group.topics || targetsOwnSource(group) || this.looping.has(group)) return [];
    return group.topics.filter(isDeadLetterTopic).sort(byName);
  }

  /** What the group reads beside dead letters: sources of those dead letters, or else other production topics. */
  mixedTopicsOf(group: Group): { deadLetters: Topic; others: Topic[]; areSources: boolean } | undefined {
    const read = this.deadLettersReadBy(group);
    const [first] = read;
    if (!first) return undefined;
    const all = new Set(group.topics);
    for (const deadLetters of read) {
      const sources = this.sourcesOf(deadLetters);
      const [smaller, larger] = sources.size < all.size ? [sources, all] : [all, sources];
      const others = [...smaller].filter((topic) => larger.has(topic) && topic !== deadLetters);
      if (others.length > 0) return { deadLetters, others, areSources: true };
    }
    const others = [...all].filter((topic) => !isDeadLetterTopic(topic));
    return others.length > 0 ? { deadLetters: first, others, areSources: false } : undefined;
  }

  /** A cycle of republishing alone holds no dead letter, and is left to the application. */
  private addLoop(members: ReadonlySet<FlowNode>): void {
    const senders = [...members].filter((node): node is Group & { target: Topic } => {
      return node.kind === "group" && node.target !== undefined && members.has(node.target) && !targetsOwnSource(node);
    });
    const [group] = senders.sort(byName);
    if (!group) return;
    for (const member of members) this.looping.add(member);
    const inside = (node: FlowNode): FlowNode[] =>
      successorsOf(node)
        .filter((next) => members.has(next))
        .sort(byName);
    this.loops.push({ group, path: shortestPath<FlowNode>(group.target, group, inside) });
  }
}
