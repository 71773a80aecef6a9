import { Construct } from "constructs";
import { placeholderAddress } from "../model/address";
import type { ProducerTraits } from "../model/traits";
import { labelOf } from "../render/declarations";
import type { RocketMqAccount } from "./account";
import { catchingKeyClash, RocketMqError } from "./errors";
import { addWaiver, type WaiverOptions } from "./waivers";
import { Token } from "./cdktf/framework";
import { linkedProps } from "./linked-props";
import { StackContext } from "./stack-context";
import type { IRocketMqInstance, ITopic } from "./interfaces";

export type ProducerOptions = ProducerTraits<ITopic, RocketMqAccount>;

export interface RocketMqProducerProps extends ProducerOptions {
  readonly instance: IRocketMqInstance;
  /** Its name in findings, budgets and outputs. Without one, the construct's id. */
  readonly producerName?: string;
}

/** An application that sends. It is checked, and creates nothing in the cloud. */
export class RocketMqProducer extends Construct {
  readonly name: string;
  private readonly address: () => string;

  constructor(scope: Construct, id: string, { instance, producerName = id, ...props }: RocketMqProducerProps) {
    super(scope, id);
    if (Token.isUnresolved(producerName))
      throw new RocketMqError(this, "its name is only a label, and cannot be a token");
    const context = StackContext.of(this);
    const { topics = [], ...settings } = linkedProps(this, "producer", instance.declaration, props);
    catchingKeyClash(this, () =>
      context.blueprint.addProducer(instance.declaration, producerName, { ...settings, topics }),
    );
    this.name = producerName;
    this.address = () => placeholderAddress.member("producer", labelOf(instance.declaration), producerName);
    context.recordPosition(this.address, this);
  }

  /** Accepts one rule's findings on this producer. */
  waive(rule: string, reason: string, options?: WaiverOptions): this {
    addWaiver(this, this.address, { rule, reason, ...options });
    return this;
  }
}
