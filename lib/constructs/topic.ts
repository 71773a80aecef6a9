import type { Construct } from "constructs";
import { TOPIC } from "../model/resource-types";
import { DEFAULTS, type MessageType } from "../model/traits";
import { deadLetterTopicName, READER_DISCARD_REASON, readerNameOf } from "../render/dead-letter-queue";
import type { ManagedTopic } from "../render/declarations";
import type { DeadLetterTopicSettings, TopicSettings } from "../render/props";
import type { RocketMqAccount } from "./account";
import { hasToken } from "./cdktf/tokens";
import { RocketMqConsumerGroup, type ConsumerGroupOptions } from "./consumer-group";
import { DeadLetterPolicy, type DeadLetterType } from "./dead-letter-policy";
import { assertProps, namingOf } from "./validate-props";
import type { IRocketMqInstance, ITopic } from "./interfaces";
import { Member, type KeyProps, type MemberProps } from "./member";

export interface TopicOptions<Type extends MessageType = MessageType> extends TopicSettings<Type>, KeyProps {}

export interface RocketMqTopicProps<Type extends MessageType = MessageType> extends TopicOptions<Type>, MemberProps {
  /** Its name. Without one, the construct's id. Changing it replaces the topic. */
  readonly topicName?: string;
}

/** All options but `topic` are those of the group that reads the dead letters. */
export interface DeadLetterQueueOptions<Type extends DeadLetterType = DeadLetterType> extends Omit<
  ConsumerGroupOptions,
  "topics" | "deadLetter" | "key"
> {
  /** The dead-letter topic: its name, its message type, whether to import it, and any other option of a topic. */
  readonly topic?: DeadLetterTopicSettings<Type>;
  /** The group's name. Without one, the dead-letter topic's name and `-reader`. */
  readonly readerName?: string;
}

export interface DeadLetterQueue<Type extends DeadLetterType = "NORMAL"> {
  readonly topic: RocketMqTopic<Type>;
  readonly reader: RocketMqConsumerGroup;
  /** For the groups that consume the source topic. */
  readonly policy: DeadLetterPolicy;
}

/** A name that is a token cannot be in an address. */
function keyFor(name: string | undefined, otherwise: string): string {
  return typeof name === "string" && !hasToken(name) ? name : otherwise;
}

export class RocketMqTopic<Type extends MessageType = typeof DEFAULTS.messageType>
  extends Member
  implements ITopic<Type>
{
  static readonly tfResourceType = TOPIC;
  /** @internal */
  declare readonly declaration: ManagedTopic;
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

  /** The vendor's recommended pattern: a dead-letter topic, `DLQ-<name>` by default, and a separate group that reads it. */
  addDeadLetterQueue<QueueType extends DeadLetterType = "NORMAL">({
    topic: { name, ...topicOptions } = {},
    readerName,
    ...readerOptions
  }: DeadLetterQueueOptions<QueueType> = {}): DeadLetterQueue<NoInfer<QueueType>> {
    const { instance } = this;
    const topicName = name ?? deadLetterTopicName(this.name);
    const key = keyFor(name, deadLetterTopicName(this.declaration.key));
    const topic = new RocketMqTopic(this, "DeadLetters", { ...topicOptions, instance, topicName, key });
    const reader = new RocketMqConsumerGroup(this, "DeadLetterReader", {
      ...readerOptions,
      instance,
      consumerGroupId: readerName ?? readerNameOf(topicName),
      key: keyFor(readerName, readerNameOf(key)),
      topics: [topic],
      deadLetter: DeadLetterPolicy.discard(READER_DISCARD_REASON),
    });
    return { topic, reader, policy: DeadLetterPolicy.toTopic(topic) };
  }

  /** Lets the account send to this topic. */
  grantPublish(account: RocketMqAccount): void {
    account.grantPublish(this);
  }
}
