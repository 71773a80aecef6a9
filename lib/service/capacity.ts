import { CATALOGUE, specificationOf, type Specification } from "./catalogue";
import { cached, sum } from "../support/collections";
import { retriesOf } from "./consumer-retry";
import { sendSettingsOf } from "./send-retry";
import type { Group, Instance, Producer, Topic } from "../model/topology";
import type { Capacity } from "../model/traits";
import { isUnknown, known } from "../model/unknown";

const BYTES_PER_UNIT = 4096;
/** Confirmed for sends. For receives it is the 4.x rule, and the cautious choice. */
const ADVANCED_TYPE_FACTOR = 5;
const SERVICE_SEND_RATIO = 0.5;

/** A second's traffic at peak: in messages, and in the units that the service counts as TPS. */
export interface Traffic {
  readonly messages: number;
  readonly tps: number;
}

export interface Tps {
  readonly send: number;
  readonly receive: number;
}

function total(parts: readonly Traffic[]): Traffic {
  return { messages: sum(parts.map((part) => part.messages)), tps: sum(parts.map((part) => part.tps)) };
}

function trafficFrom(producer: Producer, topic: Topic): Traffic {
  const messages = (known(producer.peakRate) ?? 0) / producer.topics.length;
  const units = Math.ceil((known(producer.messageBytes) ?? 1) / BYTES_PER_UNIT);
  const isAdvanced = (known(topic.messageType) ?? "NORMAL") !== "NORMAL";
  return { messages, tps: messages * units * (isAdvanced ? ADVANCED_TYPE_FACTOR : 1) };
}

/** The declared peaks on one instance. What is unknown or undeclared counts as the least it can be. */
export class Load {
  private readonly intoTopics = new Map<Topic, Traffic>();

  constructor(private readonly instance: Instance) {}

  into(topic: Topic): Traffic {
    return cached(this.intoTopics, topic, () => total(topic.producers.map((producer) => trafficFrom(producer, topic))));
  }

  /** Every group receives every message of its topics. */
  deliveredTo(group: Group): Traffic {
    return total((group.topics ?? []).map((topic) => this.into(topic)));
  }

  get peak(): Tps {
    return this.weighted(
      () => 1,
      () => 1,
    );
  }

  /** What is added when every send and every delivery uses all its retries. */
  get retryStorm(): Tps {
    return this.weighted(
      (producer) => sendSettingsOf(producer)?.retries ?? 0,
      (group) => retriesOf(group) ?? 0,
    );
  }

  /** Why the real peak may be higher than the one worked out. */
  get gaps(): string[] {
    const { producers, groups } = this.instance;
    const hasUnknownRate = ({ peakRate, messageBytes }: Producer): boolean =>
      known(peakRate) === undefined || isUnknown(messageBytes);
    const hasUnknownType = ({ topics }: Producer): boolean => topics.some((topic) => !known(topic.messageType));
    const gaps: string[] = [];
    if (producers.some(hasUnknownRate)) gaps.push("a producer's peak rate or message size is not known");
    if (producers.some(hasUnknownType)) gaps.push("a topic's message type is not known");
    if ([...groups.values()].some((group) => !group.topics)) gaps.push("a group's topics are not declared");
    return gaps;
  }

  private weighted(sends: (producer: Producer) => number, deliveries: (group: Group) => number): Tps {
    const sent = (producer: Producer): number => sum(producer.topics.map((topic) => trafficFrom(producer, topic).tps));
    return {
      send: sum(this.instance.producers.map((producer) => sent(producer) * sends(producer))),
      receive: sum([...this.instance.groups.values()].map((group) => this.deliveredTo(group).tps * deliveries(group))),
    };
  }
}

/** The declared figures, and the catalogue's where none is declared. */
export function capacityOf(instance: Instance): Capacity {
  return { ...specificationOf(known(instance.spec)), ...instance.capacity };
}

/** Where one figure of the capacity comes from. */
export function sourceOf(instance: Instance, figure: keyof Capacity): "declared" | "unofficial catalogue" {
  return instance.capacity[figure] === undefined ? "unofficial catalogue" : "declared";
}

/** The rates above which the instance is throttled. */
export function tpsLimitOf(instance: Instance, { tps, elasticTps = 0 } = capacityOf(instance)): Tps | undefined {
  if (tps === undefined || isUnknown(instance.sendRatio)) return undefined;
  const all = tps + (instance.autoScaling ? elasticTps : 0);
  const send = Math.round(all * (instance.sendRatio ?? SERVICE_SEND_RATIO));
  return { send, receive: all - send };
}

export function memberCountsOf({ topics, groups }: Instance): { topics: number; groups: number } {
  return { topics: [...topics.values()].filter((topic) => topic.exists).length, groups: groups.size };
}

/** The specification with the least TPS that holds the peak and the counts; on a tie, the present series. */
export function smallestFitting(instance: Instance, peak: Tps): Specification | undefined {
  const counts = memberCountsOf(instance);
  const series = specificationOf(known(instance.spec))?.series;
  const fits = (entry: Specification): boolean => {
    const limit = tpsLimitOf(instance, entry);
    const holdsPeak = limit !== undefined && peak.send <= limit.send && peak.receive <= limit.receive;
    return holdsPeak && counts.topics <= entry.maxTopics && counts.groups <= entry.maxGroups;
  };
  const rank = (entry: Specification): number => entry.tps + (entry.series === series ? 0 : 1);
  return CATALOGUE.filter(fits).sort((a, b) => rank(a) - rank(b))[0];
}
