import type { Severity } from "../../model/rule";
import { isUnknown } from "../../model/unknown";
import { isRecord, valueAt, type ArgumentPath, type Values } from "../../model/values";
import { counted, quote } from "../../model/words";

/** What is wrong with one argument. */
export interface Fault {
  readonly path: ArgumentPath;
  readonly complaint: string;
  readonly help: string;
  /** A limit that is disputed or unconfirmed only warns. */
  readonly severity?: Severity | undefined;
  /** The fault is an omission or a combination, so it holds whichever arguments were written. */
  readonly isOfWhole?: boolean;
}

/** An argument's value for a message, unless it is a secret. */
export function shownValue(values: Values | undefined, path: ArgumentPath, secrets: ReadonlySet<string>): string {
  const value = valueAt(values, path);
  if (value === undefined || value === null) return "not set";
  if (isUnknown(value)) return "a value known after apply";
  if (path.includes("storage_secret_key") || secrets.has(value as string)) return "(sensitive value)";
  if (Array.isArray(value)) return `a list of ${counted(value.length, "item")}`;
  return isRecord(value) ? "an object" : typeof value === "string" ? quote(value) : JSON.stringify(value);
}

/** `max_retry_times is 2000, but must be …` */
export function sentenceOf({ path, complaint }: Fault, values: Values, secrets: ReadonlySet<string>): string {
  return `${path.at(-1)} is ${shownValue(values, path, secrets)}, ${complaint}`;
}
