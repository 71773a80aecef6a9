import { RESOURCE_TYPES, type Kind } from "../scenario/layout";
import type { Json } from "../scenario/module-writer";
import { nest, TARGET } from "./arguments";
import { parseMirrorName, restoreReferences } from "./names";

export const PROVIDER = "registry.terraform.io/aliyun/alicloud";

/** Restores every address in a plan or a state, and makes the engine's ids look like an instance's. */
export function restoreText(document: Json): Json {
  const text = restoreReferences(JSON.stringify(document));
  return JSON.parse(text.replace(/(?<!"lineage":)"([0-9a-f]{8})-[0-9a-f-]{27}"/g, '"rmq-$1"'));
}

/** Gives a mirrored resource its type and name back, with the fields that `restore` returns. Leaves any other. */
export function restoreResource(resource: Json, restore: (kind: Kind) => Json): Json {
  const mirrored = parseMirrorName(resource.name);
  if (!mirrored) return resource;
  return { ...resource, type: RESOURCE_TYPES[mirrored.kind], name: mirrored.name, ...restore(mirrored.kind) };
}

export function restoreValues(kind: Kind, values: Json | null): Json | null {
  if (!values) return values;
  const flat = { ...values.triggers_replace, ...values.input };
  if (!values.id) return nest(flat);
  // The provider reads a missing target back as an empty string.
  if (flat[TARGET] === null) flat[TARGET] = "";
  const id = kind === "instance" ? values.id : `${flat.instance_id}:${flat.topic_name ?? flat.consumer_group_id}`;
  return nest({ ...flat, id });
}
