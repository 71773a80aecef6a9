import type { ConfigInstance } from "../model/config";
import { factKeysOf, instanceFinder } from "../model/fact-keys";
import { defineRule, type Problem } from "../model/rule";
import { isInstance, type Change, type Instance, type Subject } from "../model/topology";
import { isReadableName } from "../model/unknown";
import { cached, indexBy, unique } from "../support/collections";
import { didYouMean, quote } from "../support/words";
import { group, terraform, TO_DEAD, topic } from "./support/examples";

/** One name in the configuration that should be that of a topic or group. */
interface Mention {
  readonly kind: "topic" | "group";
  readonly name: string;
  /** Below the instance's entry. */
  readonly path: readonly string[];
  /** The name is in a list, so on an instance that is not managed here it needs no declaration. */
  readonly isInList?: boolean;
}

const example = (name: string): { after: string; config: string } => ({
  after: terraform({ dead: topic("DLQ-orders") }, { billing: group("billing", TO_DEAD) }),
  config: `instances:\n  rmq-1:\n    consumerGroups:\n      ${name}: { topics: [orders] }\n`,
});

function* mentionsIn({ topics = {}, consumerGroups = {}, producers = {} }: ConfigInstance): Iterable<Mention> {
  const listed = (names: readonly string[] | undefined, ...path: string[]): Mention[] =>
    (names ?? []).map((name) => ({ kind: "topic", name, path, isInList: true }));
  for (const name of Object.keys(topics)) yield { kind: "topic", name, path: ["topics", name] };
  for (const [name, facts] of Object.entries(consumerGroups)) {
    yield { kind: "group", name, path: ["consumerGroups", name] };
    yield* listed(facts.topics, "consumerGroups", name, "topics");
    yield* listed(facts.republishesTo, "consumerGroups", name, "republishesTo");
  }
  for (const [name, facts] of Object.entries(producers)) yield* listed(facts.topics, "producers", name, "topics");
}

interface Names {
  readonly all: ReadonlySet<string>;
  readonly candidates: readonly string[];
}

/** The topics and groups of the instances that one entry or comment is about. */
class Members {
  private readonly names: Record<Mention["kind"], Names>;
  /** An unknown or sensitive name could be any. */
  private readonly hasHiddenName: boolean;
  private readonly isManaged: boolean;

  constructor(instances: readonly Instance[]) {
    const topics = instances.flatMap((instance) => [...instance.topics.values()].filter(({ exists }) => exists));
    const groups = instances.flatMap((instance) => [...instance.groups.values()]);
    const namesOf = (members: readonly Subject[]): Names => {
      const all = new Set(members.map(({ name }) => name));
      return { all, candidates: [...all] };
    };
    this.names = { topic: namesOf(topics), group: namesOf(groups) };
    this.hasHiddenName = [...topics, ...groups].some(({ name }) => !isReadableName(name));
    this.isManaged = instances.every(({ resource }) => resource);
  }

  *problemsIn(facts: ConfigInstance, key: string, subjectAt: (path: readonly string[]) => Subject): Iterable<Problem> {
    if (this.hasHiddenName) return;
    for (const { kind, name, path, isInList } of mentionsIn(facts)) {
      const { all, candidates } = this.names[kind];
      if (all.has(name) || (isInList && !this.isManaged)) continue;
      const elsewhere = kind === "topic" ? "list it under existingTopics" : "give it existing: true";
      yield {
        subject: subjectAt(path),
        message: `instance ${quote(key)} has no ${kind} ${quote(name)}, so what is stated about it is not checked`,
        help: `${didYouMean(name, candidates)}correct the name; if the ${kind} is managed somewhere else, ${elsewhere}`,
      };
    }
  }
}

function entryAt(...path: readonly string[]): Subject {
  const configPath = ["instances", ...path];
  return { kind: "fact", name: path.at(-1) ?? "", address: configPath.join("."), stack: undefined, configPath };
}

function* unusedComments({ stacks, after }: Change): Iterable<Problem> {
  const members = new Map<Instance, Members>();
  for (const { comments, resources, blindSpots } of stacks) {
    if (!comments || blindSpots.length > 0) continue;
    const byAddress = indexBy(
      resources.filter((resource) => resource.after),
      ({ address }) => address,
    );
    for (const { address, facts } of comments.facts) {
      const subject = after.subjectOf(byAddress.get(address));
      const instance = isInstance(subject) ? subject : subject?.instance;
      if (!subject || !instance || subject.kind === "topic") continue;
      const stated = subject === instance ? facts : { consumerGroups: { [subject.name]: facts } };
      yield* cached(members, instance, () => new Members([instance])).problemsIn(stated, instance.name, () => subject);
    }
  }
}

function* unusedEntries(change: Change): Iterable<Problem> {
  const instances = [...change.after.instances, ...change.before.instances];
  const find = instanceFinder(instances);
  const keys = unique(instances.flatMap(factKeysOf));
  for (const [key, facts] of Object.entries(change.facts)) {
    const stacks = change.stacks.filter(({ name }) => facts.stack === undefined || facts.stack === name);
    // What is missing may be in a stack that is checked apart, or in a part that could not be read.
    if (stacks.length === 0 || stacks.some(({ blindSpots }) => blindSpots.length > 0)) continue;
    const meant = find(key, facts);
    if (meant.length > 0) yield* new Members(meant).problemsIn(facts, key, (path) => entryAt(key, ...path));
    else {
      yield {
        subject: entryAt(key),
        message: `no instance matches ${quote(key)}, so what is stated about it is not checked`,
        help: `${didYouMean(key, keys)}use the instance's address, resource name or id; if it is in another stack, give the entry its stack`,
      };
    }
  }
}

export const factUnused = defineRule({
  id: "fact-unused",
  severity: "warning",
  summary: "A name in `.rocketmq-iac.yaml` or in a `rocketmq-iac` comment matches no instance, topic or group.",
  explanation: `What you write there is how the rules learn a group's topics and an instance's producers. With a mistyped name they
never get it, and a loop or a lost dead letter goes unseen.

Correct the name. Where one file serves stacks that are checked apart, give each entry its \`stack\`.`,
  examples: { bad: example("biling"), good: example("billing") },
  *check(change) {
    if (Object.keys(change.facts).length > 0 && change.after.instances.length > 0) yield* unusedEntries(change);
    yield* unusedComments(change);
  },
});
