import { cached } from "../../support/collections";
import type { ResourceType } from "../../model/resource-types";
import { leavesOf, schemaOf, type Leaf } from "../../service/provider";
import { identityOf, isUnknown, type Unknown } from "../../model/unknown";
import { isRecord, isZero, recordsOf, valueAt, type ArgumentPath, type Values } from "../../model/values";
import { inputsOf } from "./model-values";

type Verdict = "same" | "different" | "undecided";

export interface Diff {
  readonly isChanged: boolean;
  readonly replacedBy: readonly ArgumentPath[];
  readonly mayBeReplacedBy: readonly ArgumentPath[];
}

/** Neither is kept from a state, so neither can be compared. */
const UNCOMPARED = ["password", "timeouts"];
const leavesByType = new Map<ResourceType, Leaf[]>();

function comparedLeaves(type: ResourceType): Leaf[] {
  return cached(leavesByType, type, () =>
    leavesOf(schemaOf(type)).filter(({ path }) => !UNCOMPARED.includes(path[0] ?? "")),
  );
}

function areSame(a: Unknown, b: Unknown): boolean {
  return identityOf(a) === identityOf(b) && inputsOf(a) === inputsOf(b);
}

export function compareValues(before: unknown, after: unknown): Verdict {
  if (before === after) return "same";
  if (isUnknown(after) && after.isNew) return "different";
  if (isUnknown(before) && isUnknown(after) && areSame(before, after)) return "same";
  if (isUnknown(before) || isUnknown(after)) return "undecided";
  if (isZero(before) && isZero(after)) return "same";
  const areLists = Array.isArray(before) && Array.isArray(after) && before.length === after.length;
  if (!areLists && !(isRecord(before) && isRecord(after))) return "different";
  const old = before as Values;
  const now = after as Values;
  const verdicts = Object.keys({ ...old, ...now }).map((key) => compareValues(old[key], now[key]));
  return verdicts.includes("different") ? "different" : verdicts.includes("undecided") ? "undecided" : "same";
}

export function isIgnored(path: ArgumentPath, ignored: readonly ArgumentPath[]): boolean {
  return ignored.some((prefix) => prefix.every((name, index) => path[index] === name));
}

/** What the provider would plan, by its schema. */
export function diff(type: ResourceType, before: Values, after: Values, ignored: readonly ArgumentPath[]): Diff {
  const result = { isChanged: false, replacedBy: [] as ArgumentPath[], mayBeReplacedBy: [] as ArgumentPath[] };
  for (const { path, argument } of comparedLeaves(type)) {
    const old = valueAt(before, path);
    const now = valueAt(after, path);
    if (old === now || (argument.computed && isZero(now)) || isIgnored(path, ignored)) continue;
    const verdict = argument.computed && old === undefined ? "undecided" : compareValues(old, now);
    if (verdict === "different") result.isChanged = true;
    if (argument.replaces && verdict !== "same")
      (verdict === "different" ? result.replacedBy : result.mayBeReplacedBy).push(path);
  }
  return result;
}

/** The values with the one at the path taken from `source`. */
export function withValueFrom(values: Values, source: Values, [name, ...rest]: ArgumentPath): Values {
  if (name === undefined) return { ...source };
  if (rest.length === 0) return { ...values, [name]: source[name] };
  const inner = recordsOf(values[name])[0];
  const innerSource = recordsOf(source[name])[0];
  return inner && innerSource ? { ...values, [name]: [withValueFrom(inner, innerSource, rest)] } : values;
}
