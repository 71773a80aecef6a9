import { plainItems } from "../../analysis/plain-items";
import type { Severity } from "../../model/rule";
import { isUnknown } from "../../model/unknown";
import { isRecord, valueAt, type ArgumentPath, type Values } from "../../model/values";
import { counted, quote } from "../../support/words";

const MOST_ITEMS_SHOWN = 5;

/** What is wrong with one argument. */
export interface Fault {
  readonly path: ArgumentPath;
  /** The end of the sentence that `sentenceOf` writes. */
  readonly complaint: string;
  readonly help: string;
  /** The value that fixes it, if there is one. It is printed after the help, ready to paste. */
  readonly rightValue?: string | number | undefined;
  /** Only the provider refuses it. So a plan, which has passed its provider's checks, cannot have this fault. */
  readonly isProviderOnly?: boolean;
  /** A limit that is disputed or unconfirmed only warns. */
  readonly severity?: Severity | undefined;
  /** The fault is an omission or a combination, so it holds whichever arguments were written. */
  readonly isAboutWholeResource?: boolean;
}

/** An argument's value for a message, unless it is a secret. */
export function shownValue(values: Values | undefined, path: ArgumentPath, secrets: ReadonlySet<string>): string {
  const value = valueAt(values, path);
  if (value === undefined || value === null) return "not set";
  if (isUnknown(value)) return "a value known after apply";
  const items = plainItems(value, path, secrets)?.map((item) =>
    typeof item === "string" ? quote(item) : JSON.stringify(item),
  );
  if (!Array.isArray(value)) return items?.[0] ?? (isRecord(value) ? "an object" : "(sensitive value)");
  if (items && items.length <= MOST_ITEMS_SHOWN) return `[${items.join(", ")}]`;
  return `a list of ${counted(value.length, "item")}`;
}

/** `max_retry_times is 2000, but must be …` */
export function sentenceOf({ path, complaint }: Fault, values: Values, secrets: ReadonlySet<string>): string {
  return `${path.at(-1)} is ${shownValue(values, path, secrets)}, ${complaint}`;
}
