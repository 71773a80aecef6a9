import type { Kind } from "../scenario/layout";
import type { Json } from "../scenario/module-writer";

/** Joins the names of nested blocks and their argument into one key. */
export const NESTING = "__";

export const TARGET = `consume_retry_policy${NESTING}dead_letter_target_topic`;

const REPLACING: Record<Kind, RegExp> = {
  instance: /^(payment_type|\w*series_code|service_code|product_info__msg_process_spec|network_info__.+)$/,
  topic: /^(instance_id|topic_name|message_type)$/,
  group: /^(instance_id|consumer_group_id)$/,
};

/** The argument of `terraform_data` that behaves as the provider's argument does. */
export function holderOf(kind: Kind, key: string): "triggers_replace" | "input" {
  return REPLACING[kind].test(key) ? "triggers_replace" : "input";
}

export function flatten(body: Json, prefix = ""): Json {
  const entries = Object.entries(body).flatMap(([name, value]) =>
    typeof value === "object" && value !== null
      ? Object.entries(flatten([value].flat()[0], prefix + name + NESTING))
      : [[prefix + name, value]],
  );
  return Object.fromEntries(entries);
}

/** Nests as plans and states do, where a block is a list of one object. */
export function nest(flat: Json): Json {
  const body: Json = {};
  for (const [key, value] of Object.entries(flat)) {
    const blocks = key.split(NESTING);
    const argument = blocks.pop() as string;
    blocks.reduce((parent, block) => (parent[block] ??= [{}])[0], body)[argument] = value;
  }
  return body;
}

export function pathOf(key: string): (string | number)[] {
  return key.split(NESTING).flatMap((name, depth) => (depth === 0 ? [name] : [0, name]));
}
