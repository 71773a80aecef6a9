import type { ConfigInstance } from "../model/config";
import { factKeysOf, instanceFinder } from "../model/fact-keys";
import { defineRule, type Problem } from "../model/rule";
import type { Change, Instance } from "../model/topology";
import { isKnownName, isMasked } from "../model/unknown";
import { unique } from "../support/collections";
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

function namesOn(instances: readonly Instance[], kind: Mention["kind"]): Set<string> {
  const members = instances.flatMap(({ topics, groups }): { name: string }[] =>
    kind === "group" ? [...groups.values()] : [...topics.values()].filter(({ exists }) => exists),
  );
  return new Set(members.map(({ name }) => name));
}

function problemAt(path: readonly string[], message: string, help: string): Problem {
  const configPath = ["instances", ...path];
  const subject = { kind: "fact", name: path.at(-1) ?? "", address: configPath.join("."), stack: undefined } as const;
  return { subject: { ...subject, configPath }, message, help };
}

function* unusedMentions(key: string, facts: ConfigInstance, instances: readonly Instance[]): Iterable<Problem> {
  const names = { topic: namesOn(instances, "topic"), group: namesOn(instances, "group") };
  // An unknown or sensitive name could be any.
  if ([...names.topic, ...names.group].some((name) => !isKnownName(name) || isMasked(name))) return;
  const candidates = { topic: [...names.topic], group: [...names.group] };
  const isManaged = instances.every(({ resource }) => resource);
  for (const { kind, name, path, isInList } of mentionsIn(facts)) {
    if (names[kind].has(name) || (isInList && !isManaged)) continue;
    const elsewhere = kind === "topic" ? "list it under existingTopics" : "give it existing: true";
    yield problemAt(
      [key, ...path],
      `instance ${quote(key)} has no ${kind} ${quote(name)}, so what the configuration says about it is not checked`,
      `${didYouMean(name, candidates[kind])}correct the name; if the ${kind} is managed somewhere else, ${elsewhere}`,
    );
  }
}

function* unusedFacts(change: Change): Iterable<Problem> {
  const instances = [...change.after.instances, ...change.before.instances];
  const find = instanceFinder(instances);
  const keys = unique(instances.flatMap(factKeysOf));
  for (const [key, facts] of Object.entries(change.facts)) {
    const stacks = change.stacks.filter(({ name }) => facts.stack === undefined || facts.stack === name);
    // What is missing may be in a stack that is checked apart, or in a part that could not be read.
    if (stacks.length === 0 || stacks.some(({ blindSpots }) => blindSpots.length > 0)) continue;
    const meant = find(key, facts);
    if (meant.length > 0) yield* unusedMentions(key, facts, meant);
    else {
      yield problemAt(
        [key],
        `no instance matches ${quote(key)}, so what the configuration says about it is not checked`,
        `${didYouMean(key, keys)}use the instance's address, resource name or id; if it is in another stack, give the entry its stack`,
      );
    }
  }
}

export const factUnused = defineRule({
  id: "fact-unused",
  severity: "warning",
  summary: "A name under `instances` in `.rocketmq-iac.yaml` matches no instance, topic or group.",
  explanation: `What you state there is how the rules learn a group's topics and an instance's producers. With a mistyped name they
never get it, and a loop or a lost dead letter goes unseen.

Correct the name. Where one file serves stacks that are checked apart, give each entry its \`stack\`.`,
  examples: { bad: example("biling"), good: example("billing") },
  check(change) {
    const hasBoth = Object.keys(change.facts).length > 0 && change.after.instances.length > 0;
    return hasBoth ? unusedFacts(change) : [];
  },
});
