import type { Mistake, Path } from "../io/mistake";
import { placeholderAddress } from "../model/address";
import { isInvalidValueToken } from "../model/invalid-value-token";
import type { Blueprint } from "../render/blueprint";
import { deadLetterTopicName, READER_DISCARD_REASON, readerNameOf } from "../render/dead-letter-queue";
import {
  labelOf,
  type GroupDeclaration,
  type InstanceDeclaration,
  type Naming,
  type ResourceDeclaration,
  type TopicDeclaration,
} from "../render/declarations";
import type { ManifestAccount, ManifestDeadLetterQueue, ManifestGroup, Members } from "../render/manifest";
import type { TopicSettings } from "../render/props";
import { extended } from "../support/collections";
import { didYouMean, quote } from "../support/words";

/** Past this many names, looking for a similar one takes too long. */
const MAX_NAMES_TO_SUGGEST_FROM = 500;

/** What is noted about a manifest while it is declared. */
export interface ManifestRecord {
  /** Where the manifest declares each thing, by the address that findings give it. */
  readonly places: Map<string, Path>;
  readonly mistakes: Mistake[];
  addResource<D extends ResourceDeclaration>(declaration: D, path: Path): D;
}

type Entry<Settings> = [name: string, settings: Settings, path: Path];

function named(name: string): Naming {
  return { name, key: name };
}

function accountNamed(name: string | undefined): Naming | undefined {
  return name === undefined ? undefined : named(name);
}

/** Declares the topics, groups, producers and accounts of one instance. */
export class MemberDeclarer {
  private readonly topics = new Map<string, TopicDeclaration>();
  private readonly groups = new Map<string, GroupDeclaration>();

  constructor(
    private readonly blueprint: Blueprint,
    private readonly instance: InstanceDeclaration,
    private readonly record: ManifestRecord,
  ) {}

  declare(members: Members, path: Path): void {
    const { blueprint, instance, record } = this;
    const entries = <T>(section: keyof Members, map: Readonly<Record<string, T>> = {}): Entry<T>[] =>
      Object.entries(map).map(([name, settings]) => [name, settings, [...path, section, name]]);
    for (const [name, settings, at] of entries("existingTopics", members.existingTopics)) {
      this.topics.set(name, blueprint.addExistingTopic(instance, named(name), settings));
      record.places.set(placeholderAddress.member("topic", labelOf(instance), name), at);
    }
    const readers: Entry<ManifestGroup>[] = [];
    for (const [name, settings, at] of entries("topics", members.topics)) {
      this.addTopic(name, settings, at);
      const queue = settings.deadLetterQueue === true ? {} : settings.deadLetterQueue;
      if (queue) readers.push(this.addDeadLetterTopic(name, queue, [...at, "deadLetterQueue"]));
    }
    for (const entry of [...readers, ...entries("consumerGroups", members.consumerGroups)]) this.addGroup(...entry);
    for (const [name, settings, at] of entries("producers", members.producers)) {
      const topics = this.topicsAt(settings.topics, [...at, "topics"]);
      blueprint.addProducer(instance, name, { ...settings, topics, account: accountNamed(settings.account) });
      record.places.set(placeholderAddress.member("producer", labelOf(instance), name), at);
    }
    for (const entry of entries("accounts", members.accounts)) this.addAccount(...entry);
  }

  private addTopic(name: string, settings: TopicSettings, at: Path): void {
    this.topics.set(name, this.record.addResource(this.blueprint.addTopic(this.instance, named(name), settings), at));
  }

  /** Returns the group that reads it, which can be declared once every topic is. */
  private addDeadLetterTopic(source: string, queue: ManifestDeadLetterQueue, at: Path): Entry<ManifestGroup> {
    const { topic: { name = deadLetterTopicName(source), ...topic } = {}, readerName, ...reader } = queue;
    this.addTopic(name, topic, [...at, "topic"]);
    const deadLetter = { discard: READER_DISCARD_REASON };
    return [readerName ?? readerNameOf(name), { ...reader, topics: [name], deadLetter }, at];
  }

  private addGroup(name: string, { deadLetter, ...settings }: ManifestGroup, at: Path): void {
    const linked = extended(settings, {
      topics: settings.topics && this.topicsAt(settings.topics, [...at, "topics"]),
      republishesTo: settings.republishesTo && this.topicsAt(settings.republishesTo, [...at, "republishesTo"]),
      account: accountNamed(settings.account),
    });
    const policy = deadLetter.topic
      ? { topic: this.topicNamed(deadLetter.topic) }
      : { discard: deadLetter.discard ?? "not stated" };
    const group = this.blueprint.addGroup(this.instance, named(name), linked, policy);
    this.groups.set(name, this.record.addResource(group, at));
  }

  private addAccount(name: string, settings: ManifestAccount, at: Path): void {
    const account = this.record.addResource(this.blueprint.addAccount(this.instance, named(name), settings), at);
    for (const topic of this.topicsAt(settings.grantPublish ?? [], [...at, "grantPublish"]))
      account.publishes.push(topic);
    settings.grantConsume?.forEach((groupName, index) => {
      const group = this.find(this.groups, groupName, [...at, "grantConsume", index], "consumerGroups");
      if (group) account.consumes.push(group);
    });
  }

  private topicNamed(name: string): TopicDeclaration {
    const { instance, blueprint } = this;
    return this.topics.get(name) ?? { ...named(name), instance, blueprint, settings: {} };
  }

  /** An instance that is managed elsewhere has topics that the manifest need not list. */
  private topicsAt(names: readonly string[], at: Path): TopicDeclaration[] {
    return names.map((name, index) => {
      if (this.instance.type) this.find(this.topics, name, [...at, index], "topics or existingTopics");
      return this.topicNamed(name);
    });
  }

  private find<T>(declared: ReadonlyMap<string, T>, name: string, path: Path, section: string): T | undefined {
    const found = declared.get(name);
    if (!found && !isInvalidValueToken(name)) {
      const suggestion = declared.size > MAX_NAMES_TO_SUGGEST_FROM ? "" : didYouMean(name, [...declared.keys()]);
      const help = `${suggestion}declare it under the instance's ${section}`;
      this.record.mistakes.push({ path, message: `${quote(name)} is not declared on this instance`, help });
    }
    return found;
  }
}
