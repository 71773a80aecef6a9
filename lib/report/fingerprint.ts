import type { Finding } from "../model/finding";

/** Gives each finding an id that survives edits elsewhere in the file, and is unique within one report. */
export function fingerprinter(): (finding: Finding) => string {
  const seen = new Map<string, number>();
  return ({ rule, file, stack = "", resource }) => {
    const key = [rule, file, stack, resource].join(":");
    const count = (seen.get(key) ?? 0) + 1;
    seen.set(key, count);
    return `${key}:${count}`;
  };
}
