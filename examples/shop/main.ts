import { App, TerraformStack } from "cdktf";
import type { Construct } from "constructs";
import { AlicloudProvider, DeadLetterPolicy, RocketMqInstance } from "rocketmq-iac";

class ShopStack extends TerraformStack {
  constructor(scope: Construct, id: string) {
    super(scope, id);
    new AlicloudProvider(this, "alicloud", { region: "cn-hangzhou" });

    const mq = new RocketMqInstance(this, "mq", {
      spec: "rmq.p2.10xlarge",
      vpcId: "vpc-bp1example",
      vswitchIds: ["vsw-bp1example1", "vsw-bp1example2"],
      aclTypes: ["default", "apache_acl"],
      defaultVpcAuthFree: false,
      alarms: { contactGroup: "shop-on-call", consumerLag: 5000 },
      outputs: true,
    });
    const checkoutUser = mq.addAccount("checkout", { password: { variable: "checkout_password" } });
    const billingUser = mq.addAccount("billing", { password: { variable: "billing_password" } });

    // Orders are consumed in order, and their dead letters get a topic and a reader of their own.
    const orders = mq.addTopic("orders", { messageType: "FIFO" });
    const deadOrders = orders.addDeadLetterQueue();
    const billing = mq.addConsumerGroup("billing", {
      topics: [orders],
      maxRetryTimes: 5,
      deadLetter: deadOrders.policy,
      readRate: 400,
      idempotencyKey: "orderId",
      account: billingUser,
    });
    mq.addConsumerGroup("shipping", { topics: [orders], deadLetter: deadOrders.policy, idempotencyKey: "orderId" });

    // Two topics share one dead-letter topic, so their messages say where they came from.
    const emails = mq.addTopic("emails", { setsOriginalTopic: true });
    const reminders = mq.addTopic("reminders", { messageType: "DELAY", setsOriginalTopic: true });
    const undelivered = mq.addTopic("undelivered");
    mq.addConsumerGroup("notifier", {
      topics: [emails, reminders],
      deadLetter: DeadLetterPolicy.toTopic(undelivered),
      idempotencyKey: "notificationId",
    });
    mq.addConsumerGroup("support-desk", {
      topics: [undelivered],
      deadLetter: DeadLetterPolicy.discard("opens a ticket"),
    });

    mq.addProducer("checkout", {
      topics: [orders],
      client: "grpc-java",
      retries: 2,
      timeoutMs: 1000,
      deadlineMs: 8000,
      peakRate: 300,
      messageBytes: 2048,
      fallback: "outbox table",
      account: checkoutUser,
    });
    mq.addProducer("campaigns", {
      topics: [emails, reminders],
      client: "remoting",
      mode: "async",
      peakRate: 200,
      backsOff: true,
      fallback: "the next run sends it",
    });

    orders.grantPublish(checkoutUser);
    billing.grantConsume(billingUser);
  }
}

const app = new App();
new ShopStack(app, "shop");
app.synth();
console.log(`Checked, and synthesized into ${app.outdir}.`);
