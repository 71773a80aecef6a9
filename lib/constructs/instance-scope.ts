import { Construct } from "constructs";
import { placeholderAddress } from "../model/address";
import { extended } from "../support/collections";
import { isAddress, parseResourceName } from "../model/resource-name";
import type { DEFAULTS, ExistingTopicSettings, MessageType } from "../model/traits";
import { addressOf, labelOf, resolveTopic, tokenOf, type InstanceDeclaration } from "../render/declarations";
import { messageTypeOf } from "../render/resources";
import { RocketMqAccount, type AccountOptions } from "./account";
import { RocketMqConsumerGroup, type ConsumerGroupOptions } from "./consumer-group";
import { assertProps, namingOf } from "./validate-props";
import { catchingKeyClash } from "./errors";
import { approveDeletion, approveReplacement, type ApprovalOptions } from "./approvals";
import type { IRocketMqInstance, ITopic } from "./interfaces";
import { addWaiver, type WaiverOptions } from "./waivers";
import { ref, TerraformStack, Token } from "./cdktf/framework";
import { freeId, type KeyProps } from "./member";
import { RocketMqProducer, type ProducerOptions } from "./producer";
import { StackContext } from "./stack-context";
import { RocketMqTopic, type TopicOptions } from "./topic";

/** An instance, with a place in the construct tree at which things are added to it. */
export abstract class InstanceScope extends Construct implements IRocketMqInstance {
  /** @internal */
  abstract readonly declaration: InstanceDeclaration;

  get instanceId(): string {
    const { declaration } = this;
    if (declaration.type) return tokenOf(declaration, "id") as string;
    const id = declaration.settings.instanceId;
    return typeof id === "string" ? id : Token.asString(ref(`var.${id.variable}`, TerraformStack.of(this)));
  }

  /** The same instance, for adding to it from another scope or stack. */
  in(scope: Construct): InstanceScope {
    const key = this.declaration.key.join("-");
    const earlier = scope.node.tryFindChild(`on-${key}`);
    if (earlier instanceof InstanceReference && earlier.declaration === this.declaration) return earlier;
    return new InstanceReference(scope, freeId(scope, "on", key), () => this.declaration);
  }

  addTopic<Type extends MessageType = typeof DEFAULTS.messageType>(
    name: string,
    options: TopicOptions<Type> = {},
  ): RocketMqTopic<NoInfer<Type>> {
    return new RocketMqTopic(
      this,
      freeId(this, "topic", options.key ?? name),
      extended(options, { instance: this, topicName: name }),
    );
  }

  /** Refers to a topic by name. If the app manages one of that name, this is that topic. */
  existingTopic<Type extends MessageType = MessageType>(
    name: string,
    { key, ...settings }: ExistingTopicSettings<Type> & KeyProps = {},
  ): ITopic<NoInfer<Type>> {
    assertProps(this, "existingTopic", settings);
    const context = StackContext.of(this);
    const declaration = catchingKeyClash(this, () =>
      context.blueprint.addExistingTopic(this.declaration, namingOf(this, name, key), settings),
    );
    context.recordPosition(() => placeholderAddress.member("topic", labelOf(this.declaration), name), this);
    return {
      name,
      declaration,
      messageType: messageTypeOf(declaration) as Type | undefined,
      get topicName() {
        const topic = resolveTopic(declaration);
        return (topic.type && tokenOf(topic, "topic_name")) ?? name;
      },
    };
  }

  addConsumerGroup(name: string, options: ConsumerGroupOptions): RocketMqConsumerGroup {
    return new RocketMqConsumerGroup(
      this,
      freeId(this, "group", options?.key ?? name),
      extended(options, { instance: this, consumerGroupId: name }),
    );
  }

  addProducer(name: string, options: ProducerOptions): RocketMqProducer {
    return new RocketMqProducer(this, `producer-${name}`, { ...options, instance: this, producerName: name });
  }

  addAccount(username: string, options: AccountOptions): RocketMqAccount {
    return new RocketMqAccount(this, freeId(this, "account", options.key ?? username), {
      ...options,
      instance: this,
      username,
    });
  }

  /** Accepts one rule's findings on the instance itself. */
  waive(rule: string, reason: string, options?: WaiverOptions): this {
    const { declaration } = this;
    const address = (): string =>
      declaration.type ? addressOf(declaration) : placeholderAddress.instance(labelOf(declaration));
    addWaiver(this, address, { rule, reason, ...options });
    return this;
  }

  /** Accepts that a topic or group of this instance is deleted from this stack. */
  approveDeletion(name: string, reason: string, options?: ApprovalOptions): void {
    approveDeletion(this, this.qualified(name), reason, options);
  }

  /** Accepts that the instance, or a topic or group of it, is created again, empty. `to` is as the finding prints it. */
  approveReplacement(name: string, to: string, reason: string, options?: ApprovalOptions): void {
    approveReplacement(this, this.qualified(name), to, reason, options);
  }

  /** Puts the instance's key before a member's name, so that the approval means nothing on another instance. */
  private qualified(name: string): string {
    const label = labelOf(this.declaration);
    const { kind, path } = parseResourceName(name);
    const isInstance = path === label && (kind ?? "instance") === "instance";
    if (isInstance || isAddress(name) || path.includes("/")) return name;
    return `${kind ? `${kind}:` : ""}${label}/${path}`;
  }
}

/** @internal An instance that something else creates: another construct, a manifest, or nothing in this app. */
export class InstanceReference extends InstanceScope {
  readonly declaration: InstanceDeclaration;

  constructor(scope: Construct, id: string, declare: (self: Construct) => InstanceDeclaration) {
    super(scope, id);
    this.declaration = declare(this);
  }
}
