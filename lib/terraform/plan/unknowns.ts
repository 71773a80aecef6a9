import { moduleOf } from "../../model/address";
import { only, unique } from "../../support/collections";
import { DATA, GROUP, INSTANCE, TOPIC } from "../../model/resource-types";
import { schemaOf, TARGET_PATH, type Schema } from "../../service/provider";
import type { Resource } from "../../model/resource";
import { isUnknown, unknown } from "../../model/unknown";
import { isRecord, own, recordOf, recordsOf, valueAt, type ArgumentPath, type Values } from "../../model/values";
import { referencesOfAttribute } from "../graph/body-references";
import type { PlanReferences } from "./plan-references";

function unknownAt({ address, stack }: Resource, path: readonly string[]): unknown {
  return unknown(`\${${address}.${path.join(".")}}`, stack.id);
}

function markArguments(resource: Resource, values: Values, marks: Values, schema: Schema, path: ArgumentPath): void {
  for (const name in marks) {
    const mark = marks[name];
    const argument = own(schema, name);
    if (!argument || !mark) continue;
    if (argument.type === "block" && Array.isArray(mark)) {
      recordsOf(values[name]).forEach((inner, index) => {
        markArguments(resource, inner, recordOf(mark[index]), argument.of, [...path, name]);
      });
    } else if (mark === true || Object.values(mark).includes(true)) {
      // What the provider will compute is unknown too, but nobody configured it.
      const mayBeComputed = argument.computed || (argument.type === "block" && !argument.required);
      const at = [...path, name];
      if (!mayBeComputed || resource.stack.references.isWritten(resource, at)) values[name] = unknownAt(resource, at);
    }
  }
}

function markAll(resource: Resource, value: unknown, marks: unknown, path: readonly string[]): unknown {
  if (marks === true) return unknownAt(resource, path);
  if (typeof marks !== "object" || !(isRecord(value) || Array.isArray(value))) return value;
  for (const [key, mark] of Object.entries(marks ?? {})) {
    const isInside = Array.isArray(value) ? Number(key) < value.length : key !== "__proto__";
    if (mark && isInside) (value as Values)[key] = markAll(resource, (value as Values)[key], mark, [...path, key]);
  }
  return value;
}

/** A plan leaves an unknown value out of `after` and flags it in `after_unknown`. This puts it back. */
export function markUnknowns(resource: Resource, marks: unknown): void {
  const { after, type, address, stack } = resource;
  if (!after || !isRecord(marks)) return;
  if (type === DATA) after.input = markAll(resource, after.input, marks.input, ["input"]);
  else markArguments(resource, after, marks, schemaOf(type), []);
  if (type === INSTANCE && marks.id === true) after.id = unknown(`\${${address}.id}`, stack.id, true);
}

/** An id that cannot be traced is shared by the resources that write it alike in one module instance. */
function untracedInstanceId(resource: Resource, references: PlanReferences): unknown {
  const attribute = references.bodyAt(resource.address)?.attribute("instance_id");
  const written = referencesOfAttribute(attribute).map((reference) => reference.join("."));
  if (written.length === 0) return resource.after?.instance_id;
  const key = written.some((reference) => /^(each|count)\./.test(reference)) ? ` in ${resource.address}` : "";
  return unknown(`\${${moduleOf(resource.address)}${written.join(", ")}${key}}`, resource.stack.id);
}

/** In a first plan every `instance_id` is unknown, yet the references tell which instance is meant. */
export function resolveUnknowns(resources: readonly Resource[], references: PlanReferences): void {
  const newInstances = resources.filter(({ type, after }) => type === INSTANCE && isUnknown(after?.id));
  const sourcesOf = (resource: Resource, path: ArgumentPath, type: string): Resource[] =>
    unique(references.resourcesAt(resource, path).map((source) => source.resource)).filter(
      (each) => each.type === type,
    );
  for (const resource of resources) {
    const { after } = resource;
    if (after && isUnknown(after.instance_id)) {
      // An id is unknown only while its instance is being made, so with one new instance there is no choice.
      const instance =
        only(newInstances) ??
        only(sourcesOf(resource, ["instance_id"], INSTANCE).filter((each) => isUnknown(each.after?.id)));
      after.instance_id = instance?.after?.id ?? untracedInstanceId(resource, references);
    }
    const [policy] =
      resource.type === GROUP && isUnknown(valueAt(after, TARGET_PATH)) ? recordsOf(after?.consume_retry_policy) : [];
    if (!policy) continue;
    const source = only(references.resourcesAt(resource, TARGET_PATH));
    const name = source?.resource.type === TOPIC && source.attribute !== "id" && source.resource.after?.topic_name;
    if (isUnknown(name)) policy.dead_letter_target_topic = name;
  }
}
