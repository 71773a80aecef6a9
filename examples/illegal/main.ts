import { App, TerraformStack } from "cdktf";
import { AlicloudProvider, DeadLetterPolicy, RocketMqInstance } from "rocketmq-iac";

// Terraform would plan and apply this. The service would then drop every dead letter without a word.
const app = new App();
const stack = new TerraformStack(app, "shop");
new AlicloudProvider(stack, "alicloud", { region: "cn-hangzhou" });

const mq = new RocketMqInstance(stack, "mq", { spec: "rmq.p2.4xlarge", vpcId: "vpc-1", vswitchIds: ["vsw-1"] });
const orders = mq.addTopic("orders");
mq.addConsumerGroup("billing", { topics: [orders], deadLetter: DeadLetterPolicy.toTopic(orders) });

app.synth();
