import { recordOf, stringOf } from "../model/values";

/** A call that gave no usable answer. The message continues the call's name, such as "was denied (Forbidden)". */
export class CallError extends Error {
  constructor(
    message: string,
    /** Whether the same call may work a little later. */
    readonly isTemporary = false,
    /** How long the service asked us to wait. */
    readonly retryAfterMs = 0,
  ) {
    super(message);
  }
}

const DENIAL = /Forbidden|Denied|NoPermission|Unauthorized/i;
const BAD_CREDENTIALS = /AccessKey|Signature|SecurityToken/i;

/** Only the service's code is shown. Its message can repeat the signed request, with the security token in it. */
export function refusalOf(code: string | undefined, status: number | undefined, retryAfterMs?: number): CallError {
  const isPlainCode = code !== undefined && code !== "undefined" && /^[\w.-]{1,80}$/.test(code);
  const shown = isPlainCode ? code : `HTTP ${status ?? 200}`;
  if (shown.includes("Throttling") || status === 429) {
    return new CallError(`was throttled (${shown})`, true, retryAfterMs);
  }
  if (BAD_CREDENTIALS.test(shown)) return new CallError(`did not accept the credentials (${shown})`);
  if (DENIAL.test(shown) || status === 401 || status === 403) return new CallError(`was denied (${shown})`);
  return new CallError(`failed (${shown})`, status !== undefined && status >= 500);
}

/** What the SDK threw, in our terms. */
export function callErrorOf(thrown: unknown): CallError {
  if (thrown instanceof CallError) return thrown;
  const { name, code, statusCode, retryAfter } = recordOf(thrown);
  if (typeof statusCode === "number") return refusalOf(stringOf(code), statusCode, Number(retryAfter) || 0);
  if (name === "SyntaxError") return new CallError("got a reply that is not JSON", true);
  if (name === "RequestTimeoutError") return new CallError("timed out", true);
  if (code === "ECONNRESET") return new CallError("was cut off", true);
  if (typeof code === "string") return new CallError(`could not reach the service (${code})`, true);
  return new CallError("got a reply of an unexpected shape");
}
