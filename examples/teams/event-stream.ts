import { Construct } from "constructs";
import type { DeadLetterQueue, InstanceScope, ITopic, RocketMqConsumerGroup } from "rocketmq-iac";

export interface EventStreamProps {
  readonly instance: InstanceScope;
  readonly name: string;
  /** The field by which consumers recognise a duplicate. */
  readonly key: string;
}

/** One platform team's house style: an ordered topic whose every subscriber dead-letters after five retries. */
export class EventStream extends Construct {
  readonly topic: ITopic<"FIFO">;
  private readonly deadLetters: DeadLetterQueue;

  constructor(
    scope: Construct,
    id: string,
    private readonly props: EventStreamProps,
  ) {
    super(scope, id);
    const topic = props.instance.in(this).addTopic(props.name, { messageType: "FIFO" });
    this.topic = topic;
    this.deadLetters = topic.addDeadLetterQueue();
  }

  /** The group belongs to the subscriber's stack, which is then deployed after this one. */
  subscribe(subscriber: Construct, name: string): RocketMqConsumerGroup {
    return this.props.instance.in(subscriber).addConsumerGroup(name, {
      topics: [this.topic],
      maxRetryTimes: 5,
      deadLetter: this.deadLetters.policy,
      idempotencyKey: this.props.key,
    });
  }
}
