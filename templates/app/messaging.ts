import { TerraformStack } from "cdktf";
import type { Construct } from "constructs";
import { AlicloudProvider, RocketMqInstance } from "rocketmq-iac";

/** What differs between one environment and another. */
export interface Environment {
  readonly region: string;
  readonly spec: string;
  readonly vpcId: string;
  readonly vswitchIds: string[];
  /** The CloudMonitor contact group that alarms go to. It must exist. */
  readonly contactGroup: string;
}

export class MessagingStack extends TerraformStack {
  constructor(scope: Construct, name: string, environment: Environment) {
    super(scope, name);
    const { region, spec, vpcId, vswitchIds, contactGroup } = environment;
    new AlicloudProvider(this, "alicloud", { region });

    const mq = new RocketMqInstance(this, "mq", { spec, vpcId, vswitchIds, alarms: { contactGroup } });
    const orders = mq.addTopic("orders");

    // A message that still fails after its last retry goes to the topic DLQ-orders, which gets a reader.
    const deadOrders = orders.addDeadLetterQueue();
    mq.addConsumerGroup("billing", { topics: [orders], maxRetryTimes: 5, deadLetter: deadOrders.policy });
  }
}
