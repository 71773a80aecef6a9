// The topology while it is being built. Rules get the same objects through the read-only types of the model.
import type { Account, Alarm, Grant, Group, Instance, Producer, Topic } from "../model/topology";

type Writable<T> = { -readonly [Key in keyof T]: T[Key] };

export interface MutableInstance extends Writable<Instance> {
  readonly topics: Map<string, MutableTopic>;
  readonly groups: Map<string, MutableGroup>;
  readonly accounts: Map<string, Account>;
  readonly grants: Grant[];
  readonly producers: Producer[];
  readonly alarms: Alarm[];
}

export interface MutableTopic extends Writable<Topic> {
  readonly instance: MutableInstance;
  readonly producers: Producer[];
  readonly readers: MutableGroup[];
  readonly targetOf: MutableGroup[];
}

export interface MutableGroup extends Writable<Group> {
  readonly instance: MutableInstance;
  target: MutableTopic | undefined;
  topics: readonly MutableTopic[] | undefined;
}
