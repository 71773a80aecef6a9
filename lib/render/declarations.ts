import type { ACCOUNT, ACL, ALARM, GROUP, INSTANCE, TOPIC } from "../model/resource-types";
import type { ExistingTopicSettings, ProducerTraits } from "../model/traits";
import type { Values } from "../model/values";
import type { ExistingInstanceSettings, InstanceSettings } from "./instance-props";
import type { AccountSettings, GroupSettings, Text, TopicSettings } from "./props";
import type { TokenEncoding } from "./token-encoding";

/** The stack that something is declared in. */
export interface DeclaringStack {
  readonly name: string;
  readonly tokens: TokenEncoding;
  /** A user's text or variable as a string of Terraform JSON. */
  text(value: Text, instance?: InstanceDeclaration, isSensitive?: boolean): string;
  text(value: Text | undefined, instance?: InstanceDeclaration): string | undefined;
}

/** The CDKTF resource behind a declaration, whose logical id the user may override. */
export interface ResourceConstruct {
  readonly friendlyUniqueId: string;
  readonly isImported: boolean;
  /** An expression of this resource's stack, as a token that works in any. */
  token(expression: string): string;
}

/** Becomes one Terraform resource. */
export interface Block<Type extends string> {
  readonly type: Type;
  readonly blueprint: DeclaringStack;
  readonly logicalId: string;
  construct?: ResourceConstruct | undefined;
}

interface InstanceRegistry {
  /** Begins every address on the instance. */
  readonly key: readonly string[];
  readonly blueprint: DeclaringStack;
  /** Its managed topics and its groups, from every stack. */
  readonly topics: Map<string, ManagedTopic>;
  readonly groups: GroupDeclaration[];
  /** Values that are given for variables, which are then not declared. */
  readonly variables?: ReadonlyMap<string, string> | undefined;
}

export interface ManagedInstance extends InstanceRegistry, Block<typeof INSTANCE> {
  readonly settings: InstanceSettings;
}

export interface ExistingInstance extends InstanceRegistry {
  readonly type?: undefined;
  readonly settings: ExistingInstanceSettings;
}

export type InstanceDeclaration = ManagedInstance | ExistingInstance;

/** Something with a name on an instance. */
export interface Naming {
  readonly name: string;
  /** Takes the place of the name in addresses: the name itself, unless that is a token. */
  readonly key: string;
}

export interface MemberDeclaration extends Naming {
  readonly instance: InstanceDeclaration;
  readonly blueprint: DeclaringStack;
}

export interface ManagedTopic extends MemberDeclaration, Block<typeof TOPIC> {
  readonly settings: TopicSettings;
}

/** A topic that is only named. If the app manages one of that name after all, references go to that one. */
export interface NamedTopic extends MemberDeclaration {
  readonly type?: undefined;
  readonly settings: ExistingTopicSettings;
}

export type TopicDeclaration = ManagedTopic | NamedTopic;

export type DeadLetter = { readonly topic: TopicDeclaration } | { readonly discard: string };

export interface GroupDeclaration extends MemberDeclaration, Block<typeof GROUP> {
  readonly settings: GroupSettings<TopicDeclaration, Naming>;
  readonly deadLetter: DeadLetter;
}

export interface ProducerDeclaration extends MemberDeclaration {
  readonly settings: ProducerTraits<TopicDeclaration, Naming>;
}

export interface AccountDeclaration extends MemberDeclaration, Block<typeof ACCOUNT> {
  readonly settings: AccountSettings<Text>;
  readonly publishes: TopicDeclaration[];
  readonly consumes: GroupDeclaration[];
}

export type ResourceDeclaration = ManagedInstance | ManagedTopic | GroupDeclaration | AccountDeclaration;

/** An ACL or an alarm, which follows from several declarations. */
export interface DerivedResource {
  readonly type: typeof ACL | typeof ALARM;
  readonly logicalId: string;
  readonly owner: InstanceDeclaration | GroupDeclaration | AccountDeclaration;
  render(): Values;
}

export function addressOf(block: Block<string>): string {
  return `${block.type}.${block.construct?.friendlyUniqueId ?? block.logicalId}`;
}

/** Within a stack this is a plain string, because a CDKTF token records a stack trace, which is slow. */
export function interpolation(block: Block<string>, expression: string, from: DeclaringStack): string {
  return block.construct && block.blueprint !== from ? block.construct.token(expression) : `\${${expression}}`;
}

export function reference(block: Block<string>, attribute: string, from: DeclaringStack): string {
  return interpolation(block, `${addressOf(block)}.${attribute}`, from);
}

/** A reference for users, who may pass it to a function or to another stack. */
export function tokenOf(block: Block<string>, attribute: string): string | undefined {
  return block.construct?.token(`${addressOf(block)}.${attribute}`);
}

/** The managed topic of that name, if the app has one. */
export function resolveTopic(topic: TopicDeclaration): TopicDeclaration {
  return topic.type ? topic : (topic.instance.topics.get(topic.name) ?? topic);
}

export function instanceIdIn(blueprint: DeclaringStack, instance: InstanceDeclaration): string {
  return instance.type ? reference(instance, "id", blueprint) : blueprint.text(instance.settings.instanceId, instance);
}

export function providerOf({ settings }: InstanceDeclaration): string | undefined {
  return settings.providerAlias && `alicloud.${settings.providerAlias}`;
}

/** The instance's key as one string, as findings and approvals write it. */
export function labelOf(instance: InstanceDeclaration): string {
  return instance.key.join("/");
}
