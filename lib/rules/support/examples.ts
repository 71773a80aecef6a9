import { GROUP, TOPIC } from "../../model/resource-types";

const HEAD = `instances:
  mq:
    spec: rmq.p2.4xlarge
    vpcId: vpc-1
    vswitchIds: [vsw-1]`;

/** A manifest with one instance, and the lines given inside that instance. */
export function manifest(inside: string, after = ""): string {
  return `${HEAD}${inside.trimEnd()}\n${after}`;
}

type Blocks = Record<string, object>;

export function topic(name: string, more: object = {}): object {
  return { instance_id: "rmq-1", topic_name: name, message_type: "NORMAL", ...more };
}

export function group(name: string, policy: object, more: object = {}): object {
  return {
    instance_id: "rmq-1",
    consumer_group_id: name,
    delivery_order_type: "Concurrently",
    consume_retry_policy: { retry_policy: "DefaultRetryPolicy", max_retry_times: 16, ...policy },
    ...more,
  };
}

export const TO_DEAD = { dead_letter_target_topic: `\${${TOPIC}.dead.topic_name}` };

/** Terraform JSON, for faults that a manifest cannot express. */
export function terraform(topics: Blocks | undefined, groups?: Blocks, more: object = {}): string {
  return `${JSON.stringify({ resource: { [TOPIC]: topics, [GROUP]: groups }, ...more }, null, 2)}\n`;
}

/** An example with one producer, and a group that reads what it sends. */
export function sending(producer: string, group = ""): { after: string } {
  return {
    after: manifest(`
    topics:
      orders: {}
    consumerGroups:
      billing: { topics: [orders], deadLetter: { discard: rebuilt nightly }${group && `, ${group}`} }
    producers:
      checkout: { topics: [orders], ${producer} }`),
  };
}

/** The group `billing` reads `orders`, and sends dead letters to the target. `DLQ-orders` has a reader. */
export function withTarget(target: string): string {
  return manifest(`
    topics:
      orders: { deadLetterQueue: true }
    consumerGroups:
      billing: { topics: [orders], deadLetter: { topic: ${target} } }`);
}

/** The group `billing` sends dead letters to `DLQ-orders`, and one more group follows it. */
export function withSecondGroup(entry: string): string {
  return manifest(`
    topics:
      orders: {}
      DLQ-orders: {}
    consumerGroups:
      billing: { topics: [orders], deadLetter: { topic: DLQ-orders } }
      ${entry}`);
}
