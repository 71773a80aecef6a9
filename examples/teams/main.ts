import { App, TerraformStack } from "cdktf";
import { AlicloudProvider, RocketMqInstance } from "rocketmq-iac";
import { EventStream } from "./event-stream";

const app = new App();

function stack(name: string): TerraformStack {
  const created = new TerraformStack(app, name);
  new AlicloudProvider(created, "alicloud", { region: "cn-hangzhou" });
  return created;
}

const instance = new RocketMqInstance(stack("platform"), "mq", {
  spec: "rmq.p2.4xlarge",
  vpcId: "vpc-bp1example",
  vswitchIds: ["vsw-bp1example"],
  alarms: { contactGroup: "platform-on-call" },
});

const sales = stack("sales");
const orders = new EventStream(sales, "orders", { instance, name: "orders", key: "orderId" });
orders.subscribe(sales, "invoicing");

const logistics = stack("logistics");
const parcels = new EventStream(logistics, "parcels", { instance, name: "parcels", key: "parcelId" });
parcels.subscribe(logistics, "tracking");
orders.subscribe(logistics, "picking");

app.synth();
