import { setTimeout as sleep } from "node:timers/promises";
import type { Answer, FailedCall } from "../model/live";
import { CallError, callErrorOf, refusalOf } from "./call-error";
import { pLimit, pRetry } from "./libraries";
import type { CallSettings } from "./options";

const LONGEST_WAIT_MS = 30_000;

/** After this many calls of one kind have used up their retries in a row, the rest are not tried. */
const MOST_FAILURES_IN_A_ROW = 8;

export interface Reply<Data> {
  readonly body?: { success?: boolean; code?: string; httpStatusCode?: number; data?: Data };
}

/** Makes calls a few at a time, tries again where that can help, and turns what still fails into a value. */
export class Caller {
  private readonly limit;
  private readonly failuresInARow = new Map<string, FailedCall[]>();

  constructor(private readonly settings: CallSettings) {
    this.limit = pLimit()(settings.concurrency);
  }

  /** `read` throws a `CallError` when the data is not usable. A call that waits to retry counts as running, so throttling slows all. */
  call<Data, Result>(
    action: string,
    send: () => Promise<Reply<Data>>,
    read: (data: Data | undefined) => Result,
  ): Promise<Answer<Result>> {
    return this.limit(async () => {
      this.settings.signal?.throwIfAborted();
      const lastFailure = this.failuresInARow.get(action)?.[MOST_FAILURES_IN_A_ROW - 1];
      if (lastFailure) return lastFailure;
      try {
        const result = read(await this.withRetries(send));
        this.failuresInARow.delete(action);
        return result;
      } catch (thrown) {
        return this.failed(action, callErrorOf(thrown));
      }
    });
  }

  private withRetries<Data>(send: () => Promise<Reply<Data>>): Promise<Data | undefined> {
    const { retries, firstWaitMs, signal } = this.settings;
    return pRetry()(() => dataOf(send()), {
      retries,
      minTimeout: firstWaitMs,
      maxTimeout: LONGEST_WAIT_MS,
      randomize: true,
      onFailedAttempt: async (attempt) => {
        const error = callErrorOf(attempt);
        if (!error.isTemporary || attempt.retriesLeft === 0 || signal?.aborted) throw error;
        await sleep(Math.min(error.retryAfterMs, LONGEST_WAIT_MS));
      },
    });
  }

  private failed(action: string, error: CallError): FailedCall {
    const failed = { failure: `${action} ${error.message}` };
    if (error.isTemporary) this.failuresInARow.set(action, [...(this.failuresInARow.get(action) ?? []), failed]);
    return failed;
  }
}

/** The SDK does not throw for a 200 with `success: false`. */
async function dataOf<Data>(reply: Promise<Reply<Data>>): Promise<Data | undefined> {
  const { body } = await reply.catch((thrown: unknown) => Promise.reject(callErrorOf(thrown)));
  if (body?.success !== true) throw refusalOf(body?.code, body?.httpStatusCode);
  return body.data;
}

export function required<T>(value: T | undefined): T {
  if (value === undefined) throw new CallError("got a reply with a part missing");
  return value;
}
