import { isRecord, own } from "../../model/values";

function addStrings(value: unknown, secrets: Set<string>): void {
  if (typeof value === "string") secrets.add(value);
  else if (Array.isArray(value) || isRecord(value)) for (const item of Object.values(value)) addStrings(item, secrets);
}

/** Collects the strings that a plan or a shown state marks sensitive, in a tree of `true` shaped like the values. */
export function addMarked(value: unknown, marks: unknown, secrets: Set<string>): void {
  if (marks === true) return addStrings(value, secrets);
  if (typeof marks !== "object" || typeof value !== "object" || value === null) return;
  if (Array.isArray(marks)) marks.forEach((mark, index) => addMarked((value as never)[index], mark, secrets));
  else for (const key in marks) addMarked((value as never)[key], (marks as never)[key], secrets);
}

/** Collects the strings at one of a raw state's `sensitive_attributes`, which are lists of steps. */
export function addAtPath(values: unknown, steps: readonly unknown[], secrets: Set<string>): void {
  let value = values;
  for (const step of steps) {
    const key = own(own(step, "value"), "value") ?? own(step, "value");
    value = Array.isArray(value) ? value[Number(key)] : own(value, String(key));
  }
  addStrings(value, secrets);
}
