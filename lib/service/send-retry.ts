import type { Producer } from "../model/topology";
import type { Client } from "../model/traits";
import { known } from "../model/unknown";
import { sum } from "../support/collections";

export const CLIENTS: readonly Client[] = ["grpc-java", "grpc-go", "grpc-node", "remoting", "documented"];
const MOST_RETRIES = 1000;

/** The waits that a server tells its gRPC clients to make after throttling. */
export interface Backoff {
  readonly initialMs: number;
  readonly multiplier: number;
  readonly maxMs: number;
}

/** From the vendor's page "Sending retry and throttling". It stands for the hosted proxy's, which is not known. */
export const VENDOR_BACKOFF: Backoff = { initialMs: 1000, multiplier: 1.6, maxMs: 120_000 };
const VENDOR_JITTER = 0.2;

export const APACHE_PROXY_BACKOFF: Backoff = { initialMs: 10, multiplier: 2, maxMs: 1000 };

/** The Apache proxy tells clients to make three attempts. From v5.1.3 the Go client obeys, whatever it was given. */
export const SERVER_RETRIES = 2;

/** A time in milliseconds, and how far jitter can move it. */
export interface Span {
  readonly nominal: number;
  readonly least: number;
  readonly most: number;
}

export interface SendSettings {
  readonly client: Client;
  /** The most retries that the client makes, which may not be the number that it was given. */
  readonly retries: number;
  readonly timeoutMs: number;
}

/** The fewest retries that an application can make its client keep to. */
function fewestRetries(client: Client): number {
  return client === "grpc-go" ? SERVER_RETRIES : 0;
}

/** Undefined when one of them is unknown. */
export function sendSettingsOf(producer: Producer): SendSettings | undefined {
  const { client } = producer;
  const retries = known(producer.retries);
  const timeoutMs = known(producer.timeoutMs);
  if (client === undefined || retries === undefined || timeoutMs === undefined) return undefined;
  if (retries < 0 || retries > MOST_RETRIES) return undefined;
  return { client, retries: neverRetries(producer) ? 0 : Math.max(retries, fewestRetries(client)), timeoutMs };
}

/** Node.js and the documented model do not retry a transactional send. */
export function neverRetries({ client, topics }: Producer): boolean {
  const skipsTransactions = client === "grpc-node" || client === "documented";
  return skipsTransactions && topics.length > 0 && topics.every((topic) => topic.messageType === "TRANSACTION");
}

/** Remoting does not retry code 215, and Node.js waits a thousand times less than the server says. */
export function backsOffOnThrottling(client: Client): boolean {
  return client !== "remoting" && client !== "grpc-node";
}

function exactly(milliseconds: number): Span {
  return { nominal: milliseconds, least: milliseconds, most: milliseconds };
}

/** The vendor's pseudocode gives the first wait no jitter. */
function documentedWait(retry: number, { initialMs, multiplier, maxMs }: Backoff): Span {
  const nominal = Math.min(initialMs * multiplier ** (retry - 1), maxMs);
  const jitter = retry === 1 ? 0 : nominal * VENDOR_JITTER;
  return { nominal, least: nominal - jitter, most: nominal + jitter };
}

/** The wait before a throttled retry, counted from 1. The gRPC clients multiply before their first wait, and add no jitter. */
export function waitBefore(retry: number, client: Client, backoff: Backoff = VENDOR_BACKOFF): Span {
  if (client === "documented") return documentedWait(retry, backoff);
  if (client === "remoting") return exactly(0);
  // Node.js keeps the whole seconds of the server's values, and takes them for milliseconds.
  const asRead = (milliseconds: number): number =>
    client === "grpc-node" ? Math.floor(milliseconds / 1000) : milliseconds;
  return exactly(Math.min(asRead(backoff.initialMs) * backoff.multiplier ** retry, asRead(backoff.maxMs)));
}

/** All the waits of a send that is throttled every time. */
export function totalWait(retries: number, client: Client, backoff?: Backoff): Span {
  const waits = Array.from({ length: retries }, (_, index) => waitBefore(index + 1, client, backoff));
  const total = (part: keyof Span): number => sum(waits.map((wait) => wait[part]));
  return { nominal: total("nominal"), least: total("least"), most: total("most") };
}

/** The longest that the attempts themselves take with this client. */
export function attemptTime({ client, retries, timeoutMs }: SendSettings): number {
  if (client === "remoting") return timeoutMs;
  // The vendor's formula, retries × timeout, leaves out the first attempt. That counts when it is the only one.
  return (client === "documented" ? Math.max(retries, 1) : retries + 1) * timeoutMs;
}

/** The figure that is compared with a deadline, in whole milliseconds. */
export function worstBlockingTime(settings: SendSettings): number {
  return Math.round(attemptTime(settings) + totalWait(settings.retries, settings.client).most);
}

/** Undefined when even the fewest retries take too long. Infinity when the count makes no difference. */
export function mostRetriesWithin(deadlineMs: number, settings: SendSettings): number | undefined {
  const fits = (retries: number): boolean => worstBlockingTime({ ...settings, retries }) <= deadlineMs;
  let [low, high] = [fewestRetries(settings.client), MOST_RETRIES];
  if (!fits(low)) return undefined;
  if (settings.client === "remoting") return Infinity;
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (fits(middle)) low = middle;
    else high = middle - 1;
  }
  return low;
}
