import { moduleOf, placeholderAddress } from "../model/address";
import { cached } from "../support/collections";
import { INSTANCE } from "../model/resource-types";
import type { Resource, Stack } from "../model/resource";
import type { Account, Grant, Producer, Subject, Topology } from "../model/topology";
import { identityOf, known, nameOf, type MaybeUnknown } from "../model/unknown";
import { stringOrUnknown } from "../model/values";
import type { MutableGroup, MutableInstance, MutableTopic } from "./mutable";

/** A topology while it is being built. */
export class TopologyBuilder implements Topology {
  readonly instances: MutableInstance[] = [];
  readonly topics: MutableTopic[] = [];
  readonly groups: MutableGroup[] = [];
  readonly producers: Producer[] = [];
  readonly accounts: Account[] = [];
  readonly grants: Grant[] = [];
  readonly subjects = new Map<Resource | undefined, Subject>();
  private readonly byIdentity = new Map<string, MutableInstance>();
  /** Most resources hold the very same id object or string, which spares working out its identity. */
  private readonly byId = new Map<MaybeUnknown<string>, MutableInstance>();

  constructor(private readonly mask: (name: string) => string) {}

  subjectOf(resource: Resource | undefined): Subject | undefined {
    return this.subjects.get(resource);
  }

  instance(identity: string): MutableInstance | undefined {
    return this.byIdentity.get(identity);
  }

  /** A name as the model has it. */
  name(value: unknown): string | undefined {
    const name = stringOrUnknown(value);
    return name && this.mask(nameOf(name));
  }

  instanceOf(id: MaybeUnknown<string>, stack: Stack | undefined, resource?: Resource): MutableInstance {
    return (
      this.byId.get(id) ??
      cached(this.byId, id, () => cached(this.byIdentity, identityOf(id), () => this.newInstance(id, stack, resource)))
    );
  }

  /** The topic of that name, or a placeholder for one that is only mentioned. */
  topicNamed(instance: MutableInstance, name: string, stack: Stack | undefined): MutableTopic {
    return instance.topics.get(name) ?? this.addTopic(instance, name, stack, undefined);
  }

  addTopic(
    instance: MutableInstance,
    name: string,
    stack: Stack | undefined,
    resource: Resource | undefined,
  ): MutableTopic {
    const topic: MutableTopic = {
      kind: "topic",
      name,
      address: resource?.address ?? placeholderAddress.member("topic", instance.name, name),
      stack,
      instance,
      resource,
      exists: resource !== undefined,
      messageType: undefined,
      maxSendTps: undefined,
      setsOriginalTopic: false,
      producers: [],
      readers: [],
      targetOf: [],
    };
    return this.add(topic, this.topics, instance.topics);
  }

  add<S extends Subject>(subject: S, all: S[], byName?: Map<string, S>): S {
    all.push(subject);
    if (subject.resource) this.subjects.set(subject.resource, subject);
    if (byName && !byName.has(subject.name)) byName.set(subject.name, subject);
    return subject;
  }

  private newInstance(
    id: MaybeUnknown<string>,
    stack: Stack | undefined,
    resource: Resource | undefined,
  ): MutableInstance {
    const inRoot = resource && !moduleOf(resource.address);
    const name = (inRoot ? resource.address.slice(INSTANCE.length + 1) : resource?.address) ?? this.mask(nameOf(id));
    const instance: MutableInstance = {
      kind: "instance",
      name,
      get address() {
        return resource?.address ?? placeholderAddress.instance(this.name);
      },
      stack,
      resource,
      identity: identityOf(id),
      id: known(id) && this.mask(nameOf(id)),
      isResolved: resource !== undefined || typeof id === "string",
      spec: undefined,
      isServerless: undefined,
      retentionHours: undefined,
      sendRatio: undefined,
      autoScaling: false,
      aclTypes: undefined,
      vpcAuthFree: false,
      capacity: {},
      topics: new Map(),
      groups: new Map(),
      accounts: new Map(),
      grants: [],
      producers: [],
      alarms: [],
    };
    return this.add(instance, this.instances);
  }
}
