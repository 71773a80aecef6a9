import type { Producer } from "../model/topology";
import type { Client } from "../model/traits";
import { known } from "../model/unknown";

export const CLIENTS: readonly Client[] = ["grpc-java", "grpc-go", "grpc-node", "remoting", "documented"];
const MOST_RETRIES = 1000;

/** The parameters on the vendor's page "Sending retry and throttling". */
const VENDOR = { initialMs: 1000, multiplier: 1.6, jitter: 0.2, maxMs: 120_000 };

/** What the Apache proxy hands to gRPC clients. What the hosted proxy hands out is not known. */
const APACHE_PROXY = { initialMs: 10, multiplier: 2, maxMs: 1000 };

/** A time in milliseconds, and how far jitter can move it. */
export interface Span {
  readonly nominal: number;
  readonly least: number;
  readonly most: number;
}

export interface SendSettings {
  readonly client: Client;
  readonly retries: number;
  readonly timeoutMs: number;
}

/** Undefined when one of them is unknown. */
export function sendSettingsOf(producer: Producer): SendSettings | undefined {
  const { client } = producer;
  const retries = known(producer.retries);
  const timeoutMs = known(producer.timeoutMs);
  if (client === undefined || retries === undefined || timeoutMs === undefined) return undefined;
  if (retries < 0 || retries > MOST_RETRIES) return undefined;
  return { client, retries: neverRetries(producer) ? 0 : retries, timeoutMs };
}

/** Node.js and the documented model do not retry a transactional send. */
export function neverRetries({ client, topics }: Producer): boolean {
  const skipsTransactions = client === "grpc-node" || client === "documented";
  return skipsTransactions && topics.length > 0 && topics.every((topic) => topic.messageType === "TRANSACTION");
}

/** The wait before a throttled retry, counted from 1. The vendor's pseudocode gives the first no jitter. */
export function vendorWait(retry: number): Span {
  const nominal = Math.min(VENDOR.initialMs * VENDOR.multiplier ** (retry - 1), VENDOR.maxMs);
  const spread = retry === 1 ? 0 : nominal * VENDOR.jitter;
  return { nominal, least: nominal - spread, most: nominal + spread };
}

export function vendorBackoff(retries: number): Span {
  let nominal = 0;
  let least = 0;
  let most = 0;
  for (let retry = 1; retry <= retries; retry++) {
    const wait = vendorWait(retry);
    nominal += wait.nominal;
    least += wait.least;
    most += wait.most;
  }
  return { nominal, least, most };
}

/** Remoting does not retry code 215, and Node.js rounds the server's waits down to almost nothing. */
export function backsOffOnThrottling(client: Client): boolean {
  return client !== "remoting" && client !== "grpc-node";
}

/** What an Apache gRPC client waits before a throttled retry, with the Apache proxy's values. */
export function apacheWait(client: Client, retry: number): number {
  const { initialMs, multiplier, maxMs } = APACHE_PROXY;
  return backsOffOnThrottling(client) ? Math.min(initialMs * multiplier ** retry, maxMs) : 0;
}

/** The vendor's formula, retries × timeout. It leaves out the first attempt, which counts when it is the only one. */
export function vendorAttemptTime({ retries, timeoutMs }: SendSettings): number {
  return Math.max(retries, 1) * timeoutMs;
}

/** The longest that the attempts themselves take with this client. */
export function attemptTime(settings: SendSettings): number {
  if (settings.client === "documented") return vendorAttemptTime(settings);
  return settings.client === "remoting" ? settings.timeoutMs : (settings.retries + 1) * settings.timeoutMs;
}

/** The vendor's backoff stands in for the hosted proxy's, which is not known. */
export function longestBackoff({ client, retries }: SendSettings): number {
  return client === "remoting" ? 0 : vendorBackoff(retries).most;
}

/** The figure that is held against a deadline, in whole milliseconds. */
export function worstBlockingTime(settings: SendSettings): number {
  return Math.round(attemptTime(settings) + longestBackoff(settings));
}

/** Undefined when even one attempt is too long. Infinity when the count makes no difference. */
export function mostRetriesWithin(deadlineMs: number, settings: SendSettings): number | undefined {
  const fits = (retries: number): boolean => worstBlockingTime({ ...settings, retries }) <= deadlineMs;
  if (!fits(0)) return undefined;
  if (settings.client === "remoting") return Infinity;
  let retries = 0;
  while (retries < MOST_RETRIES && fits(retries + 1)) retries++;
  return retries;
}
