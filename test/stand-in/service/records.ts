/** What the service stores. Fields have the provider's argument names, and an unset one is `""`, 0 or false. */
export interface Fields {
  [name: string]: unknown;
}

export interface Instance extends Fields {
  instance_name?: string;
  payment_type?: string;
  product_info?: { msg_process_spec: string; message_retention_time?: number; [name: string]: unknown }[];
}

export interface Topic extends Fields {
  instance_id: string;
  topic_name: string;
  message_type: string;
}

export interface RetryPolicy {
  retry_policy: string;
  max_retry_times: number;
  dead_letter_target_topic?: string;
}

export interface Group extends Fields {
  instance_id: string;
  consumer_group_id: string;
  delivery_order_type: string;
  consume_retry_policy: [RetryPolicy];
}

export interface Account extends Fields {
  instance_id: string;
  username: string;
}

export interface Acl extends Account {
  resource_type: string;
  resource_name: string;
  actions: string[];
  decision: string;
}

export interface Records {
  Instance: Instance;
  Topic: Topic;
  ConsumerGroup: Group;
  InstanceAccount: Account;
  InstanceAcl: Acl;
  Alarm: Fields;
  ContactGroup: Fields;
}

export type Kind = keyof Records;

/** What clients have told the service: this group reads this topic, and is this far behind. */
export interface Subscription {
  instanceId: string;
  group: string;
  topic: string;
  unread?: number;
  oldestUnreadSeconds?: number;
}

/** The fields that make up a record's id, joined by colons. The service chooses the ids of other kinds. */
export const ID_FIELDS: Record<Exclude<Kind, "Instance" | "Alarm">, string[]> = {
  Topic: ["instance_id", "topic_name"],
  ConsumerGroup: ["instance_id", "consumer_group_id"],
  InstanceAccount: ["instance_id", "username"],
  InstanceAcl: ["instance_id", "username", "resource_type", "resource_name"],
  ContactGroup: ["alarm_contact_group_name"],
};

export const targetOf = (group: Group) => group.consume_retry_policy[0].dead_letter_target_topic ?? "";
