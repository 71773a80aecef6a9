import type { Finding } from "../model/finding";
import { occurrenceCounter } from "../support/collections";

/** Gives each finding an id that survives edits elsewhere in the file, and is unique within one report. */
export function fingerprinter(): (finding: Finding) => string {
  const count = occurrenceCounter();
  return ({ rule, file, stack = "", resource }) => {
    const key = [rule, file, stack, resource].join(":");
    return `${key}:${count(key)}`;
  };
}
