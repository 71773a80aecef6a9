// What constructs take in order to refer to each other.
import type { MessageType } from "../model/traits";
import type { GroupDeclaration, InstanceDeclaration, TopicDeclaration } from "../render/declarations";

/** An instance, whether it is created here or only referred to. */
export interface IRocketMqInstance {
  /** Its id. For one that is created here, a token that works in any stack. */
  readonly instanceId: string;
  /** @internal */
  readonly declaration: InstanceDeclaration;
}

/** A topic, whether it is created here or only referred to. Its message type is part of its type. */
export interface ITopic<Type extends MessageType = MessageType> {
  /** Its name as it was given. */
  readonly name: string;
  /** Its name as a reference where the app manages it, so that what uses it is applied after it. */
  readonly topicName: string;
  readonly messageType: Type | undefined;
  /** @internal */
  readonly declaration: TopicDeclaration;
}

export interface IConsumerGroup {
  /** Its name as it was given. */
  readonly name: string;
  /** Its name as a reference, so that what uses it is applied after it. */
  readonly consumerGroupId: string;
  /** @internal */
  readonly declaration: GroupDeclaration;
}
