import { Load, smallestFitting, sourceOf, tpsLimitOf, type Tps } from "./capacity";
import { byName } from "../support/collections";
import { isOrdered, retriesOf, retryWaits, secondsUntilDeadLetter } from "./consumer-retry";
import * as send from "./send-retry";
import type { Group, Instance, Producer, Topology } from "../model/topology";
import type { Client } from "../model/traits";
import { isUnknown, known } from "../model/unknown";

/** How long a caller has been blocked when an attempt ends, in milliseconds, if every attempt takes its timeout. */
export interface Attempt {
  readonly attempt: number;
  readonly ordinaryMs: number;
  /** The wait before this attempt after throttling. Null where the client makes no such attempt. */
  readonly waitMs: send.Span | null;
  readonly throttledMs: send.Span | null;
}

export interface Blocking {
  readonly ordinaryMs: number;
  readonly throttledMs: send.Span;
}

export interface ProducerBudget {
  readonly instance: string;
  readonly name: string;
  readonly client: Client;
  readonly mode: "sync" | "async";
  readonly retries: number;
  readonly timeoutMs: number;
  readonly attempts: readonly Attempt[];
  /** All the waits after throttling, under the vendor's parameters. */
  readonly vendorBackoffMs: send.Span;
  /** Retries × timeout, plus the backoff. */
  readonly vendorFormula: Blocking;
  /** What this client does when the server hands out the vendor's backoff values. `send-deadline` goes by its longest time. */
  readonly realClient: Blocking;
  /** The throttled time with the Apache proxy's backoff values. Null for a client that takes none from a server. */
  readonly withApacheBackoffMs: number | null;
  readonly deadlineMs: number | null;
  /** Null without a deadline. */
  readonly mostRetriesInDeadline: number | "none" | "any" | null;
  readonly remarks: readonly string[];
}

export interface GroupBudget {
  readonly instance: string;
  readonly name: string;
  readonly retries: number;
  readonly waitsSeconds: readonly number[];
  readonly secondsUntilDeadLetter: number;
  /** Null when dead letters are discarded. */
  readonly deadLetterTopic: string | null;
}

export interface InstanceBudget {
  readonly name: string;
  readonly spec: string | null;
  readonly peakTps: Tps;
  readonly retryStormAddsTps: Tps;
  readonly limitTps: Tps | null;
  readonly limitSource: "declared" | "unofficial catalogue" | null;
  /** From the unofficial catalogue. */
  readonly smallestFittingSpec: string | null;
  /** Why the real peak may be higher. */
  readonly gaps: readonly string[];
}

export interface Budget {
  readonly producers: readonly ProducerBudget[];
  readonly groups: readonly GroupBudget[];
  readonly instances: readonly InstanceBudget[];
  /** What has no budget, because a number is not known before apply. */
  readonly unknown: readonly string[];
}

const NO_WAIT: send.Span = { nominal: 0, least: 0, most: 0 };

const CLIENT_NOTES: Readonly<Record<Client, readonly string[]>> = {
  documented: [],
  "grpc-java": [],
  "grpc-go": [
    `From v5.1.3 the Go client takes its retry count from the server, so at least ${send.SERVER_RETRIES} retries are counted.`,
  ],
  "grpc-node": ["The Node.js client takes the server's seconds for milliseconds, so it hardly waits after throttling."],
  remoting: ["Remoting gives all attempts one timeout, and does not retry code 215."],
};

function plus(span: send.Span, time: number): send.Span {
  const rounded = (value: number): number => Math.round((value + time) * 100) / 100;
  return { nominal: rounded(span.nominal), least: rounded(span.least), most: rounded(span.most) };
}

function attemptsOf({ client, retries, timeoutMs }: send.SendSettings): Attempt[] {
  return Array.from({ length: retries + 1 }, (_, retry) => {
    const ordinaryMs = client === "remoting" ? timeoutMs : (retry + 1) * timeoutMs;
    const isMade = client !== "remoting" || retry === 0;
    return {
      attempt: retry + 1,
      ordinaryMs,
      waitMs: isMade ? plus(retry === 0 ? NO_WAIT : send.waitBefore(retry, client), 0) : null,
      throttledMs: isMade ? plus(send.totalWait(retry, client), ordinaryMs) : null,
    };
  });
}

function retriesInDeadline(deadlineMs: number, settings: send.SendSettings): number | "none" | "any" {
  const retries = send.mostRetriesWithin(deadlineMs, settings);
  return retries === Infinity ? "any" : (retries ?? "none");
}

function producerBudget(producer: Producer): ProducerBudget | undefined {
  const settings = send.sendSettingsOf(producer);
  if (!settings) return undefined;
  const { client, retries } = settings;
  const blockingWith = (model: Client): Blocking => {
    const ordinaryMs = send.attemptTime({ ...settings, client: model });
    return { ordinaryMs, throttledMs: plus(send.totalWait(retries, model), ordinaryMs) };
  };
  const apacheWaitMs = send.totalWait(retries, client, send.APACHE_PROXY_BACKOFF).most;
  const deadlineMs = known(producer.deadlineMs) ?? null;
  return {
    instance: producer.instance.name,
    name: producer.name,
    mode: producer.isSynchronous === false ? "async" : "sync",
    ...settings,
    attempts: attemptsOf(settings),
    vendorBackoffMs: plus(send.totalWait(retries, "documented"), 0),
    vendorFormula: blockingWith("documented"),
    realClient: blockingWith(client),
    withApacheBackoffMs: client.startsWith("grpc") ? send.attemptTime(settings) + apacheWaitMs : null,
    deadlineMs,
    mostRetriesInDeadline: deadlineMs === null ? null : retriesInDeadline(deadlineMs, settings),
    remarks: [
      ...CLIENT_NOTES[client],
      ...(send.neverRetries(producer) ? ["This client does not retry a transactional send."] : []),
    ],
  };
}

function groupBudget(group: Group): GroupBudget | undefined {
  const retries = retriesOf(group);
  if (retries === undefined || isUnknown(group.deliveryOrder)) return undefined;
  return {
    instance: group.instance.name,
    name: group.name,
    retries,
    waitsSeconds: retryWaits(retries, isOrdered(group)),
    secondsUntilDeadLetter: secondsUntilDeadLetter(retries, isOrdered(group)),
    deadLetterTopic: group.target?.name ?? null,
  };
}

function instanceBudget(instance: Instance): InstanceBudget {
  const load = new Load(instance);
  const limitTps = tpsLimitOf(instance) ?? null;
  const hasProducers = instance.producers.length > 0;
  return {
    name: instance.name,
    spec: known(instance.spec) ?? null,
    peakTps: load.peak,
    retryStormAddsTps: load.retryStorm,
    limitTps,
    limitSource: limitTps && sourceOf(instance, "tps"),
    smallestFittingSpec: (hasProducers ? smallestFitting(instance, load.peak)?.spec : undefined) ?? null,
    gaps: hasProducers ? load.gaps : ["no producer is declared"],
  };
}

export function budgetOf(topology: Topology): Budget {
  const instances = topology.instances.toSorted(byName);
  const unknown: string[] = [];
  const each = <M extends Producer | Group, B>(members: M[], budget: (member: M) => B | undefined): B[] =>
    members.flatMap((member) => {
      const result = budget(member);
      if (!result) unknown.push(member.address);
      return result ? [result] : [];
    });
  const producers = instances.flatMap((instance) => instance.producers.toSorted(byName));
  const groups = instances.flatMap((instance) => [...instance.groups.values()].sort(byName));
  return {
    producers: each(producers, producerBudget),
    groups: each(groups, groupBudget),
    instances: instances.map(instanceBudget),
    unknown,
  };
}
