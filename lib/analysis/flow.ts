import { byName, cached, unique } from "../support/collections";
import { isDeadLetterTopic, type Group, type Topic, type Topology } from "../model/topology";
import { cyclicComponents, shortestPath } from "../support/cycles";

/** A place that a message passes through. */
type Stop = Topic | Group;

export interface Loop {
  readonly group: Group;
  /** From the group's dead-letter topic back to the group. */
  readonly path: readonly Stop[];
}

export function targetsOwnSource({ target, topics }: Group): boolean {
  return target !== undefined && topics !== undefined && topics.includes(target);
}

function successorsOf(stop: Stop): readonly Stop[] {
  if (stop.kind === "topic") return stop.readers;
  return stop.target && !targetsOwnSource(stop) ? [stop.target, ...stop.republishesTo] : stop.republishesTo;
}

/**
 * How dead letters move. The rules `to-source`, `loop`, `shared-consumer` and `chain` share it, so that one cause
 * is reported by the first of them alone.
 */
export class Flow {
  private static readonly known = new WeakMap<Topology, Flow>();
  readonly loops: Loop[] = [];
  private readonly looping = new Set<Stop>();
  private readonly sources = new Map<Topic, Set<Topic>>();

  static of(topology: Topology): Flow {
    return cached(Flow.known, topology, () => new Flow(topology));
  }

  private constructor({ groups }: Topology) {
    const roots = groups.filter((group) => group.target && group.topics);
    for (const component of cyclicComponents<Stop>(roots, successorsOf)) this.addLoop(new Set(component));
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
  mixOf(group: Group): { deadLetters: Topic; others: Topic[]; areSources: boolean } | undefined {
    const read = this.deadLettersReadBy(group);
    const topics = group.topics ?? [];
    const all = new Set(read.length > 0 ? topics : []);
    for (const deadLetters of read) {
      const sources = this.sourcesOf(deadLetters);
      const others =
        sources.size < all.size
          ? [...sources].filter((each) => all.has(each))
          : topics.filter((each) => sources.has(each));
      const distinct = others.filter((other) => other !== deadLetters);
      if (distinct.length > 0) return { deadLetters, others: distinct, areSources: true };
    }
    const others = unique(all).filter((topic) => !isDeadLetterTopic(topic));
    return read[0] && others.length > 0 ? { deadLetters: read[0], others, areSources: false } : undefined;
  }

  /** A cycle of republishing alone holds no dead letter, and is left to the application. */
  private addLoop(members: ReadonlySet<Stop>): void {
    const senders = [...members].filter((stop): stop is Group & { target: Topic } => {
      return stop.kind === "group" && stop.target !== undefined && members.has(stop.target) && !targetsOwnSource(stop);
    });
    const [group] = senders.sort(byName);
    if (!group) return;
    for (const member of members) this.looping.add(member);
    const inside = (stop: Stop): Stop[] =>
      successorsOf(stop)
        .filter((next) => members.has(next))
        .sort(byName);
    this.loops.push({ group, path: shortestPath<Stop>(group.target, group, inside) });
  }
}
