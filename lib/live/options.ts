// These types are published, so this file names no type of the vendor's SDK, which users may not have.

export interface CallSettings {
  /** How many calls may be under way at once. */
  readonly concurrency: number;
  /** The longest wait for one reply, in milliseconds. */
  readonly timeoutMs: number;
  /** How often a call is tried again after throttling, a time-out, a broken reply or a fault in the service. */
  readonly retries: number;
  /** The wait before the first retry, in milliseconds. Each later wait is about twice as long. */
  readonly firstWaitMs: number;
  /** Once it is aborted, no more calls start, and the reading throws. */
  readonly signal?: AbortSignal | undefined;
}

export const DEFAULT_CALL_SETTINGS: CallSettings = { concurrency: 16, timeoutMs: 10_000, retries: 4, firstWaitMs: 250 };

export interface Progress {
  /** The instance, as `live:REGION/ID`. */
  readonly label: string;
  /** How many of its groups have been read. */
  readonly done: number;
  readonly total: number;
}

export interface ReadOptions extends Partial<CallSettings> {
  readonly onProgress?: ((progress: Progress) => void) | undefined;
}

export interface LiveOptions {
  /** Also ask the service about every instance in the other inputs. */
  readonly live?: boolean | undefined;
  /** How the service is called. */
  readonly calls?: ReadOptions | undefined;
}
