import { placeholderAddress } from "../model/address";
import type { Stack } from "../model/resource";
import { CLIENTS } from "../service/send-retry";
import type { Producer } from "../model/topology";
import { DEFAULTS } from "../model/traits";
import { isKnownName, isUnknown } from "../model/unknown";
import { numberOrUnknown, stringOrUnknown, recordOf, recordsOf, type Values } from "../model/values";
import type { ConfigInstance } from "../model/config";
import type { TopologyBuilder } from "./builder";
import { newGroup } from "./resources";
import type { MutableInstance, MutableTopic } from "./mutable";

/** The configuration file's words for an instance, in the form that metadata has. */
export function factsOfConfig(config: ConfigInstance): Values {
  const listed = (map: object = {}, more?: Values): Values[] =>
    Object.entries(map).map(([name, facts]) => ({ ...recordOf(facts), ...more, name }));
  return {
    capacity: config.capacity,
    topics: [...listed(config.topics), ...listed(config.existingTopics, { existing: true })],
    groups: listed(config.consumerGroups),
    producers: listed(config.producers),
  };
}

/** Adds to an instance what Terraform has no argument for. Facts may come from a state, so any may have the wrong shape. */
export class FactWriter {
  constructor(
    private readonly builder: TopologyBuilder,
    private readonly instance: MutableInstance,
    private readonly stack: Stack | undefined,
    private readonly configPath?: readonly string[],
  ) {}

  add(facts: Values): void {
    const figures = Object.entries(recordOf(facts.capacity)).filter(([, figure]) => typeof figure === "number");
    this.instance.capacity = { ...this.instance.capacity, ...Object.fromEntries(figures) };
    this.each(facts.topics, (name, topic) => this.addTopic(name, topic));
    this.each(facts.groups, (name, group) => this.addGroup(name, group));
    this.each(facts.producers, (name, producer) => this.addProducer(name, producer));
  }

  private each(list: unknown, add: (name: string, facts: Values) => void): void {
    for (const facts of recordsOf(list)) {
      const name = this.builder.name(facts.name);
      if (name !== undefined) add(name, facts);
    }
  }

  /** Undefined when the list is absent, or names a topic that could be any. */
  private topics(list: unknown): MutableTopic[] | undefined {
    if (!Array.isArray(list)) return undefined;
    const topics = new Set<MutableTopic>();
    for (const item of list) {
      const name = this.builder.name(item);
      if (name === undefined || !(isKnownName(name) || this.instance.topics.has(name))) return undefined;
      topics.add(this.builder.topicNamed(this.instance, name, this.stack));
    }
    return [...topics];
  }

  private addTopic(name: string, facts: Values): void {
    const topic = facts.existing
      ? this.builder.topicNamed(this.instance, name, this.stack)
      : this.instance.topics.get(name);
    if (!topic) return;
    topic.exists ||= facts.existing === true;
    topic.messageType ??= stringOrUnknown(facts.messageType);
    topic.setsOriginalTopic ||= facts.setsOriginalTopic === true;
  }

  private addGroup(name: string, facts: Values): void {
    const { instance, stack, builder } = this;
    const configPath = this.configPath && [...this.configPath, "consumerGroups", name];
    const elsewhere = {
      name,
      address: placeholderAddress.member("group", instance.name, name),
      stack,
      instance,
      configPath,
    };
    const group = instance.groups.get(name) ?? (facts.existing ? newGroup(builder, elsewhere) : undefined);
    if (!group) return;
    if (!group.topics) {
      group.topics = this.topics(facts.topics);
      for (const topic of group.topics ?? []) topic.readers.push(group);
    }
    group.republishesTo = this.topics(facts.republishesTo) ?? group.republishesTo;
    group.discardReason ??= stringOrUnknown(facts.discard);
    group.readRate ??= numberOrUnknown(facts.readRate);
    group.idempotencyKey ??= stringOrUnknown(facts.idempotencyKey);
    group.account ??= builder.name(facts.account);
  }

  private addProducer(name: string, facts: Values): void {
    const { instance, stack, builder } = this;
    const topics = this.topics(facts.topics) ?? [];
    const producer: Producer = {
      kind: "producer",
      name,
      address: placeholderAddress.member("producer", instance.name, name),
      stack,
      instance,
      configPath: this.configPath && [...this.configPath, "producers", name],
      topics,
      client: CLIENTS.find((client) => client === facts.client),
      isSynchronous: isUnknown(facts.mode) ? undefined : (facts.mode ?? DEFAULTS.mode) === "sync",
      retries: numberOrUnknown(facts.retries) ?? DEFAULTS.retries,
      timeoutMs: numberOrUnknown(facts.timeoutMs) ?? DEFAULTS.timeoutMs,
      deadlineMs: numberOrUnknown(facts.deadlineMs),
      peakRate: numberOrUnknown(facts.peakRate),
      messageBytes: numberOrUnknown(facts.messageBytes) ?? DEFAULTS.messageBytes,
      fallback: stringOrUnknown(facts.fallback),
      backsOff: facts.backsOff === true,
      account: builder.name(facts.account),
    };
    instance.producers.push(builder.add(producer, builder.producers));
    for (const topic of topics) topic.producers.push(producer);
  }
}
