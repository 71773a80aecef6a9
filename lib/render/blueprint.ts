import { cached } from "../support/collections";
import { ACCOUNT, GROUP, INSTANCE, TOPIC } from "../model/resource-types";
import type { Approval, Waiver } from "../model/traits";
import { quote } from "../support/words";
import {
  labelOf,
  type AccountDeclaration,
  type DeadLetter,
  type DeclaringStack,
  type ResourceConstruct,
  type ExistingInstance,
  type GroupDeclaration,
  type InstanceDeclaration,
  type ManagedInstance,
  type ManagedTopic,
  type NamedTopic,
  type Naming,
  type ProducerDeclaration,
  type ResourceDeclaration,
} from "./declarations";
import { duplicateId, logicalIdOf } from "../model/logical-id";
import type { ExistingInstanceSettings, InstanceSettings } from "./instance-props";
import type { Text } from "./props";
import type { TokenEncoding } from "./token-encoding";

/** What one stack declares on one instance. */
export interface Section {
  readonly instance: InstanceDeclaration;
  readonly topics: ManagedTopic[];
  readonly existingTopics: NamedTopic[];
  readonly groups: GroupDeclaration[];
  readonly producers: ProducerDeclaration[];
  readonly accounts: AccountDeclaration[];
}

/** Two different things would get one Terraform address. */
export class KeyClash extends Error {}

/** Everything that one stack declares. Manifests and constructs both fill one in, and the output is rendered from it. */
export class Blueprint implements DeclaringStack {
  readonly resources: ResourceDeclaration[] = [];
  /** The resource is a function, since a construct's address can be overridden until synthesis. */
  readonly waivers: (Omit<Waiver, "resource"> & { resource(): string })[] = [];
  readonly approvals: Approval[] = [];
  /** The input variables that rendering has used, and whether each is sensitive. */
  readonly variables = new Map<string, boolean>();
  /** The CDKTF resources of the ACLs and alarms, by their usual address. */
  readonly derivedConstructs = new Map<string, ResourceConstruct>();
  private readonly sectionsByKey = new Map<string, Section>();
  private readonly usedAddresses = new Map<string, { name: string; count: number }>();

  constructor(
    readonly name: string,
    readonly tokens: TokenEncoding,
  ) {}

  get sections(): Section[] {
    return [...this.sectionsByKey.values()];
  }

  text(value: Text, instance?: InstanceDeclaration, isSensitive?: boolean): string;
  text(value: Text | undefined, instance?: InstanceDeclaration): string | undefined;
  text(value: Text | undefined, instance?: InstanceDeclaration, isSensitive = false): string | undefined {
    if (typeof value !== "object") return value && this.tokens.escape(value);
    const supplied = instance?.variables?.get(value.variable);
    if (supplied !== undefined) return this.tokens.escape(supplied);
    this.variables.set(value.variable, isSensitive || this.variables.get(value.variable) === true);
    return `\${var.${value.variable}}`;
  }

  addInstance(key: readonly string[], settings: InstanceSettings, variables?: Variables): ManagedInstance {
    const logicalId = logicalIdOf(key);
    const instance: ManagedInstance = { ...this.emptyInstance(key, variables), type: INSTANCE, logicalId, settings };
    this.sectionOf(instance);
    this.resources.push(instance);
    return instance;
  }

  addExistingInstance(
    key: readonly string[],
    settings: ExistingInstanceSettings,
    variables?: Variables,
  ): ExistingInstance {
    const instance: ExistingInstance = { ...this.emptyInstance(key, variables), settings };
    this.sectionOf(instance);
    return instance;
  }

  addTopic(instance: InstanceDeclaration, naming: Naming, settings: ManagedTopic["settings"]): ManagedTopic {
    const topic: ManagedTopic = Object.assign(this.newBlock(TOPIC, instance, naming), { settings });
    if (!instance.topics.has(topic.name)) instance.topics.set(topic.name, topic);
    return this.register(topic, this.sectionOf(instance).topics);
  }

  addExistingTopic(instance: InstanceDeclaration, naming: Naming, settings: NamedTopic["settings"]): NamedTopic {
    const topic: NamedTopic = { ...naming, instance, blueprint: this, settings };
    this.sectionOf(instance).existingTopics.push(topic);
    return topic;
  }

  addGroup(
    instance: InstanceDeclaration,
    naming: Naming,
    settings: GroupDeclaration["settings"],
    deadLetter: DeadLetter,
  ): GroupDeclaration {
    const group: GroupDeclaration = Object.assign(this.newBlock(GROUP, instance, naming), { settings, deadLetter });
    instance.groups.push(group);
    return this.register(group, this.sectionOf(instance).groups);
  }

  addProducer(
    instance: InstanceDeclaration,
    name: string,
    settings: ProducerDeclaration["settings"],
  ): ProducerDeclaration {
    const producer: ProducerDeclaration = { name, key: name, instance, blueprint: this, settings };
    this.sectionOf(instance).producers.push(producer);
    return producer;
  }

  addAccount(
    instance: InstanceDeclaration,
    naming: Naming,
    settings: AccountDeclaration["settings"],
  ): AccountDeclaration {
    const account: AccountDeclaration = {
      ...this.newBlock(ACCOUNT, instance, naming),
      settings,
      publishes: [],
      consumes: [],
    };
    return this.register(account, this.sectionOf(instance).accounts);
  }

  private emptyInstance(key: readonly string[], variables: Variables): Omit<ExistingInstance, "settings"> {
    return { key, blueprint: this, topics: new Map(), groups: [], variables };
  }

  private register<D extends ResourceDeclaration>(declaration: D, siblings: D[]): D {
    siblings.push(declaration);
    this.resources.push(declaration);
    return declaration;
  }

  private sectionOf(instance: InstanceDeclaration): Section {
    const label = labelOf(instance);
    const section = cached(this.sectionsByKey, label, () => {
      return { instance, topics: [], existingTopics: [], groups: [], producers: [], accounts: [] };
    });
    if (section.instance === instance) return section;
    throw new KeyClash(`two instances have the key ${quote(label)} in stack ${quote(this.name)}; give one another key`);
  }

  private newBlock<Type extends string>(
    type: Type,
    instance: InstanceDeclaration,
    { name, key }: Naming,
  ): MemberBlock<Type> {
    this.sectionOf(instance);
    const id = logicalIdOf([...instance.key, key]);
    const used = cached(this.usedAddresses, `${type}.${id}`, () => ({ name, count: 0 }));
    if (used.name !== name) throw new KeyClash(`two different names have the key ${quote(key)}; give one another key`);
    const logicalId = ++used.count === 1 ? id : duplicateId(id, used.count);
    return { type, logicalId, name, key, instance, blueprint: this };
  }
}

type Variables = ReadonlyMap<string, string> | undefined;
type MemberBlock<Type> = Naming & {
  type: Type;
  logicalId: string;
  instance: InstanceDeclaration;
  blueprint: Blueprint;
};
