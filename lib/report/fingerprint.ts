import { createHash } from "node:crypto";
import type { Finding } from "../model/finding";

/** Gives each finding an id that survives edits elsewhere in the file, and is unique within one report. */
export function fingerprinter(): (finding: Finding) => string {
  const seen = new Map<string, number>();
  return ({ rule, file, stack, resource }) => {
    const key = JSON.stringify([rule, file, stack, resource]);
    const count = (seen.get(key) ?? 0) + 1;
    seen.set(key, count);
    return createHash("sha256").update(`${key}${count}`).digest("hex").slice(0, 32);
  };
}
