import { CallLog, ServiceError } from "./calls";
import {
  ID_FIELDS,
  targetOf,
  type Fields,
  type Group,
  type Kind,
  type Records,
  type Subscription,
  type Topic,
} from "./records";

const NOT_TARGET_TYPES = ["DELAY", "TRANSACTION", "LITE"];

/**
 * A small ApsaraMQ for RocketMQ. Its methods keep the service's rules and log nothing, like a change in the console.
 * The provider and the control API wrap them in `calls.make`. The not-found codes are real; the others are ours.
 */
export class Service {
  readonly calls = new CallLog();
  subscriptions: Subscription[] = [];
  /** Nobody knows whether the real service clears a dead-letter target that an update leaves out. */
  keepsOmittedTarget = false;
  /** Called when a call breaks a rule. If it returns, the call is carried out all the same. */
  onRefusal = (error: ServiceError): void => {
    throw error;
  };

  private readonly tables = new Map<Kind, Map<string, Fields>>();
  private readonly lastNumbers = { Instance: 0, Alarm: 0 };

  /** The records of one kind, by id. A change made here skips every rule. */
  table<K extends Kind>(kind: K): Map<string, Records[K]> {
    if (!this.tables.has(kind)) this.tables.set(kind, new Map());
    return this.tables.get(kind) as Map<string, Records[K]>;
  }

  list<K extends Kind>(kind: K, instanceId: string): Records[K][] {
    return [...this.table(kind).values()].filter((record) => record.instance_id === instanceId);
  }

  get<K extends Kind>(kind: K, id: string): Records[K] {
    const record = this.table(kind).get(id);
    if (record) return record;
    const isAccess = kind === "InstanceAccount" || kind === "InstanceAcl";
    throw new ServiceError(`${kind}.${isAccess ? "NotExisted" : "NotFound"}`, `${id} does not exist`);
  }

  /** The id for a new record: `rmq-1`, `rmq-2` and so on for instances, and `rmq-1:orders` for what they hold. */
  newId(kind: Kind, fields: Fields): string {
    if (kind !== "Instance" && kind !== "Alarm") return ID_FIELDS[kind].map((name) => fields[name]).join(":");
    const id = `${kind === "Instance" ? "rmq" : "alarm"}-${++this.lastNumbers[kind]}`;
    return this.table(kind).has(id) ? this.newId(kind, fields) : id;
  }

  create<K extends Kind>(kind: K, record: Records[K], id = this.newId(kind, record)): string {
    if (typeof record.instance_id === "string") this.get("Instance", record.instance_id);
    if (this.table(kind).has(id)) this.refuse(`${kind}.Existed`, `${id} already exists`);
    if (kind === "ConsumerGroup") this.checkTarget(record as Group);
    this.table(kind).set(id, record);
    return id;
  }

  update<K extends Kind>(kind: K, id: string, changes: Partial<Records[K]>) {
    const old = this.get(kind, id);
    const record = { ...old, ...changes };
    if (kind === "ConsumerGroup") this.prepareGroupUpdate(old as Group, record as Group);
    this.table(kind).set(id, record);
  }

  delete(kind: Kind, id: string) {
    const record = this.get(kind, id);
    if (kind === "Topic") this.checkNotTarget(record as Topic);
    this.table(kind).delete(id);
    if (kind === "Instance") this.deleteContents(id);
    this.subscriptions = this.subscriptions.filter(
      ({ instanceId, group, topic }) =>
        this.table("ConsumerGroup").has(`${instanceId}:${group}`) && this.table("Topic").has(`${instanceId}:${topic}`),
    );
  }

  /** Adds a subscription, or replaces the one of this group to this topic. */
  subscribe(subscription: Subscription) {
    const { instanceId, group, topic } = subscription;
    this.get("ConsumerGroup", `${instanceId}:${group}`);
    this.get("Topic", `${instanceId}:${topic}`);
    const others = this.subscriptions.filter(
      (other) => other.instanceId !== instanceId || other.group !== group || other.topic !== topic,
    );
    this.subscriptions = [...others, subscription];
  }

  /** The dead-letter target of the group with this id, or `""`. */
  targetOf(groupId: string): string {
    return targetOf(this.get("ConsumerGroup", groupId));
  }

  private refuse(code: string, detail: string) {
    this.onRefusal(new ServiceError(code, detail));
  }

  private prepareGroupUpdate(old: Group, group: Group) {
    if (group.delivery_order_type !== old.delivery_order_type) {
      this.refuse("DeliveryOrderType.Immutable", "the delivery order cannot be changed");
    }
    if (this.keepsOmittedTarget && !targetOf(group)) {
      group.consume_retry_policy = [{ ...group.consume_retry_policy[0], dead_letter_target_topic: targetOf(old) }];
    }
    this.checkTarget(group);
  }

  private checkTarget(group: Group) {
    const name = targetOf(group);
    if (!name) return;
    const topic = this.table("Topic").get(`${group.instance_id}:${name}`);
    if (!topic) return this.refuse("DeadLetterTopicMissing", `topic ${name} does not exist`);
    if (NOT_TARGET_TYPES.includes(topic.message_type)) {
      this.refuse("DeadLetterTopicType", `topic ${name} has the type ${topic.message_type}`);
    }
  }

  private checkNotTarget(topic: Topic) {
    const group = this.list("ConsumerGroup", topic.instance_id).find((each) => targetOf(each) === topic.topic_name);
    if (!group) return;
    const detail = `group ${group.consumer_group_id} sends dead letters to ${topic.topic_name}`;
    this.refuse("ReferencedByDeadLetterPolicy", detail);
  }

  private deleteContents(instanceId: string) {
    for (const table of this.tables.values()) {
      for (const [id, record] of table) if (record.instance_id === instanceId) table.delete(id);
    }
  }
}
