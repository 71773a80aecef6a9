import type { Resource } from "../model/resource";
import { isUnknown } from "../model/unknown";
import { isRecord, isZero, recordsOf, stringOf, type Values } from "../model/values";
import { escapeText, unescapeText } from "../render/template";
import { schemaOf, type Schema } from "../service/provider";
import { InputError } from "../support/input-error";

/** A value as Terraform JSON writes it. */
export function jsonOf(value: unknown): unknown {
  if (typeof value === "string") return escapeText(value);
  if (isUnknown(value)) return value.template;
  if (Array.isArray(value)) return value.map(jsonOf);
  if (!isRecord(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [escapeText(key), jsonOf(item)]));
}

function bodyOf(values: Values, schema: Schema): Values {
  const entries = Object.entries(schema).flatMap(([name, argument]): [string, unknown][] => {
    const value = values[name];
    // A state has a zero for each argument that was left out. Only a retry count of 0 means something else to a rule.
    const isLeftOut = isZero(value) && !(name === "max_retry_times" && value === 0);
    if (isLeftOut || name === "timeouts") return [];
    if (argument.type !== "block") return argument.computed ? [] : [[name, jsonOf(value)]];
    const blocks = recordsOf(value).map((inner) => bodyOf(inner, argument.of));
    return blocks.some((block) => !isZero(block)) || argument.required ? [[name, blocks]] : [];
  });
  return Object.fromEntries(entries);
}

/** The value may be as it is deployed, or as Terraform JSON writes it. */
export function holdsSecret(value: unknown, secrets: ReadonlySet<string>): boolean {
  if (typeof value === "string") return secrets.has(value) || secrets.has(unescapeText(value));
  return typeof value === "object" && value !== null && Object.values(value).some((item) => holdsSecret(item, secrets));
}

/** The resource block that would leave the resource as it is deployed. */
export function deployedBody({ type, before = {} }: Resource): Values {
  return bodyOf(before, schemaOf(type));
}

/** Refuses what a step is about to write for a resource, if that holds a sensitive value. */
export function assertNoSecret({ address, stack }: Resource, written: Values): void {
  // An alarm's dimensions are marked as a whole when one id in them comes from another stack.
  const dimensions = stringOf(written.metric_dimensions)?.split('"');
  if (!holdsSecret({ ...written, metric_dimensions: dimensions }, stack.secrets)) return;
  throw new InputError(
    address,
    "a step would have to write out one of its sensitive values; keep it in the configuration while its groups are changed, or run: rocketmq-iac rollout --against git:REF",
  );
}
