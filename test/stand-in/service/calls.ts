/** The service's answer to a call that it will not carry out. */
export class ServiceError extends Error {
  constructor(
    readonly code: string,
    detail: string,
  ) {
    super(`${code}: ${detail}`);
  }

  get isNotFound() {
    return /\.(NotFound|NotExisted)$/.test(this.code);
  }
}

export interface Call {
  /** The API's name for the operation, such as `DeleteTopic`. */
  action: string;
  id: string;
  writes: boolean;
  /** `ok`, an error code, or `pending` while the call hangs. */
  outcome: string;
}

/** Picks one future call: the `nth` (from 1, counted from now) of those that have the given properties. */
export interface CallPattern extends Partial<Pick<Call, "action" | "id" | "writes">> {
  nth?: number;
}

type Moment = "before" | "after";

interface Hook {
  pattern: CallPattern;
  moment: Moment;
  callback: (call: Call) => unknown;
  remaining: number;
}

/** The code of a failure that comes after the call has taken effect, as when a wait for the result runs out. */
export const LATE_FAILURE = "TimedOutWaiting";

/** Logs every call, and lets a test step in at one of them. */
export class CallLog {
  readonly all: Call[] = [];
  private hooks: Hook[] = [];

  /** The writing calls, each as `DeleteTopic rmq-1:orders`, with ` -> CODE` after one that did not succeed. */
  get writes(): string[] {
    return this.all
      .filter((call) => call.writes)
      .map(({ action, id, outcome }) => (outcome === "ok" ? `${action} ${id}` : `${action} ${id} -> ${outcome}`));
  }

  /** Forgets the calls so far, and the hooks that have not run. */
  clear() {
    this.all.length = 0;
    this.hooks = [];
  }

  /** Runs and awaits the callback once, before or after the call takes effect. To fail the call, it throws. */
  runAt(pattern: CallPattern, callback: (call: Call) => unknown, moment: Moment = "before") {
    this.hooks.push({ pattern, moment, callback, remaining: pattern.nth ?? 1 });
  }

  /** The call fails and changes nothing. */
  failAt(pattern: CallPattern, code = "InternalError") {
    this.runAt(pattern, () => Promise.reject(new ServiceError(code, "the test asked for this failure")));
  }

  /** The call takes effect and then fails. After a create, Terraform marks the resource as tainted. */
  failAfter(pattern: CallPattern) {
    const error = new ServiceError(LATE_FAILURE, "the test asked for this failure");
    this.runAt(pattern, () => Promise.reject(error), "after");
  }

  /** The call hangs. Resolves when it arrives, with a function that lets it go on. */
  hangAt(pattern: CallPattern, moment: Moment = "before"): Promise<() => void> {
    return new Promise((arrived) => this.runAt(pattern, () => new Promise<void>((goOn) => arrived(goOn)), moment));
  }

  /** Makes one call. It counts as writing unless the action starts with `Get` or `List`. */
  async make<T>(action: string, id: string, operation: () => T): Promise<T> {
    const call: Call = { action, id, writes: !/^(Get|List)/.test(action), outcome: "pending" };
    this.all.push(call);
    const due = this.hooksDueAt(call);
    try {
      for (const hook of due) if (hook.moment === "before") await hook.callback(call);
      const result = operation();
      for (const hook of due) if (hook.moment === "after") await hook.callback(call);
      call.outcome = "ok";
      return result;
    } catch (error) {
      call.outcome = error instanceof ServiceError ? error.code : "InternalError";
      throw error;
    }
  }

  private hooksDueAt(call: Call): Hook[] {
    for (const hook of this.hooks) if (matches(hook.pattern, call)) hook.remaining--;
    const due = this.hooks.filter((hook) => hook.remaining === 0);
    this.hooks = this.hooks.filter((hook) => hook.remaining > 0);
    return due;
  }
}

function matches(pattern: CallPattern, call: Call): boolean {
  return (["action", "id", "writes"] as const).every((key) => pattern[key] === undefined || pattern[key] === call[key]);
}
