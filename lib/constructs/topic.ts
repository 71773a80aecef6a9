import type { Construct } from "constructs";
import { DEFAULTS, type MessageType } from "../model/traits";
import { deadLetterQueueOf } from "../render/dead-letter-queue";
import type { ManagedTopic, TopicDeclaration } from "../render/declarations";
import type { TopicSettings } from "../render/props";
import { hasToken } from "../render/template";
import type { RocketMqAccount } from "./account";
import { RocketMqConsumerGroup, type ConsumerGroupOptions } from "./consumer-group";
import { DeadLetterPolicy } from "./dead-letter-policy";
import { assertProps, namingOf } from "./errors";
import { Member, type IRocketMqInstance, type KeyProps, type MemberProps } from "./member";

/** A topic, whether it is created here or only referred to. Its message type is part of its type. */
export interface ITopic<Type extends MessageType = MessageType> {
  /** Its name as it was given. */
  readonly name: string;
  /** Its name as a reference where the app manages it, so that what uses it is applied after it. */
  readonly topicName: string;
  readonly messageType: Type | undefined;
  /** For this library's own use. */
  readonly declaration: TopicDeclaration;
}

export interface TopicOptions<Type extends MessageType = MessageType> extends TopicSettings<Type>, KeyProps {}

export interface RocketMqTopicProps<Type extends MessageType = MessageType> extends TopicOptions<Type>, MemberProps {
  /** Its name. Without one, the construct's id. Changing it replaces the topic. */
  readonly topicName?: string;
}

export interface DeadLetterQueueOptions extends Omit<ConsumerGroupOptions, "topics" | "deadLetter" | "key"> {
  /** The name of the group that reads the dead letters. The other options are that group's. */
  readonly readerName?: string;
}

export interface DeadLetterQueue {
  readonly topic: RocketMqTopic<"NORMAL">;
  readonly reader: RocketMqConsumerGroup;
  /** For the groups that consume the source topic. */
  readonly policy: DeadLetterPolicy;
}

export class RocketMqTopic<Type extends MessageType = typeof DEFAULTS.messageType>
  extends Member<ManagedTopic>
  implements ITopic<Type>
{
  readonly instance: IRocketMqInstance;
  readonly name: string;
  readonly messageType: Type;

  constructor(scope: Construct, id: string, { instance, topicName = id, key, ...settings }: RocketMqTopicProps<Type>) {
    super(scope, id, (place, blueprint) => {
      assertProps(place, "topic", settings);
      return blueprint.addTopic(instance.declaration, namingOf(place, topicName, key), settings);
    });
    this.instance = instance;
    this.name = topicName;
    this.messageType = settings.messageType ?? (DEFAULTS.messageType as Type);
  }

  get topicName(): string {
    return this.getStringAttribute("topic_name");
  }

  /** The vendor's recommended pattern: the topic `DLQ-<name>`, and a separate group that reads it. */
  addDeadLetterQueue({ readerName, ...options }: DeadLetterQueueOptions = {}): DeadLetterQueue {
    const { instance } = this;
    const names = deadLetterQueueOf(this.name);
    const keys = deadLetterQueueOf(this.declaration.key);
    const topic = new RocketMqTopic(this, "DeadLetters", { instance, topicName: names.topic, key: keys.topic });
    const reader = new RocketMqConsumerGroup(this, "DeadLetterReader", {
      ...options,
      instance,
      consumerGroupId: readerName ?? names.reader,
      key: readerName === undefined || hasToken(readerName) ? keys.reader : readerName,
      topics: [topic],
      deadLetter: DeadLetterPolicy.discard(names.readerDiscards),
    });
    return { topic, reader, policy: DeadLetterPolicy.toTopic(topic) };
  }

  /** Lets the account send to this topic. */
  grantPublish(account: RocketMqAccount): void {
    account.grantPublish(this);
  }
}
