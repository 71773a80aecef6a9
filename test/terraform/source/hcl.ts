import { check, review, type CheckOptions } from "../../../lib/validator";
import { folderWith } from "../../support/files";

export type Source = string | Record<string, string | object>;

export const TOPIC = "alicloud_rocketmq_topic";
export const GROUP = "alicloud_rocketmq_consumer_group";

/** `name` and `type` are expressions. */
export const topic = (label: string, name = `"${label}"`, more = "", type = '"NORMAL"') => `
resource "${TOPIC}" "${label}" {
  instance_id  = "rmq-1"
  topic_name   = ${name}
  message_type = ${type}
  ${more}
}
`;

export const group = (label: string, target: string, more = "") => `
resource "${GROUP}" "${label}" {
  instance_id         = "rmq-1"
  consumer_group_id   = "${label}"
  delivery_order_type = "Concurrently"
  consume_retry_policy {
    retry_policy             = "DefaultRetryPolicy"
    max_retry_times          = 5
    dead_letter_target_topic = ${target}
  }
  ${more}
}
`;

export const call = (name: string, source: string, more = "") => `
module "${name}" {
  source = "${source}"
  ${more}
}
`;

/** A single text is main.tf. */
export const folderOf = (source: Source) => folderWith(typeof source === "string" ? { "main.tf": source } : source);

export function checkSource(source: Source, older?: Source, options: CheckOptions = {}) {
  return check(folderOf(source), { config: false, against: older === undefined ? [] : folderOf(older), ...options });
}

/** The topics by address. */
export function topicsOf(source: Source, options: CheckOptions = {}) {
  const { topics } = review(folderOf(source), { config: false, ...options }).change.after;
  return Object.fromEntries(topics.map(({ address, name }) => [address.replace(`${TOPIC}.`, ""), name]));
}

/** A raw state with topics on "rmq-1", each given as `[module, label, name, key]`. */
export function stateWith(...topics: [string | undefined, string, string, (string | number)?][]) {
  const resources = topics.map(([module, name, topic_name, index_key]) => {
    const attributes = { id: `rmq-1:${topic_name}`, instance_id: "rmq-1", topic_name, message_type: "NORMAL" };
    return { module, mode: "managed", type: TOPIC, name, instances: [{ index_key, attributes }] };
  });
  return { "terraform.tfstate": { version: 4, serial: 1, lineage: "x", resources } };
}
