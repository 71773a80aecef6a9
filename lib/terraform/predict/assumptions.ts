import { NAME_ARGUMENT } from "../../service/provider";
import type { Resource } from "../../model/resource";
import { identityOf, isUnknown } from "../../model/unknown";
import { isRecord, type Values } from "../../model/values";

const IDENTIFYING: readonly string[] = ["instance_id", ...Object.values(NAME_ARGUMENT)];

function substitute(values: Values | unknown[], assumed: ReadonlyMap<string, unknown>): void {
  for (const [key, value] of Object.entries(values)) {
    if (isUnknown(value)) (values as Values)[key] = assumed.get(identityOf(value)) ?? value;
    else if (isRecord(value) || Array.isArray(value)) substitute(value, assumed);
  }
}

/**
 * A name or instance id from a variable is taken to be what is deployed, everywhere that the variable is used.
 * Otherwise a new group and a deployed topic would seem to be on different instances. `data-loss` lists each
 * such assumption as not checked.
 */
export function assumeNamesAreUnchanged(resources: readonly Resource[]): void {
  const assumed = new Map<string, unknown>();
  for (const { before, after, mayBeReplacedBy } of resources) {
    if (!mayBeReplacedBy?.length) continue;
    for (const [name = ""] of mayBeReplacedBy.filter(([first = ""]) => IDENTIFYING.includes(first))) {
      const old = before?.[name];
      const now = after?.[name];
      if (isUnknown(now)) assumed.set(identityOf(now), old);
      else if (isUnknown(old)) assumed.set(identityOf(old), now);
    }
  }
  if (assumed.size === 0) return;
  for (const { before, after } of resources) {
    if (before) substitute(before, assumed);
    if (after) substitute(after, assumed);
  }
}
