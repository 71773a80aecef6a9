import { App, TerraformStack } from "cdktf";
import { AlicloudProvider, DeadLetterPolicy, RocketMqInstance, type ITopic } from "rocketmq-iac";
import { SHAPES } from "./topologies";

const [size, stackCount = 1] = process.argv.slice(2).map(Number) as [number, number?];
const app = new App();
const stacks = Array.from({ length: stackCount }, (_, index) => {
  const stack = new TerraformStack(app, `stack${index}`);
  new AlicloudProvider(stack, "alicloud", { region: "cn-hangzhou" });
  return stack;
});
for (const { key, topics, groups } of SHAPES.services(size, 1)) {
  const mq = new RocketMqInstance(stacks[0] as TerraformStack, key, {
    spec: "rmq.u2.10xlarge",
    vpcId: "vpc-1",
    vswitchIds: ["vsw-1"],
  });
  const home = (service: number) => (stackCount === 1 ? mq : mq.in(stacks[service % stackCount] as TerraformStack));
  const made = new Map(
    topics.map(({ name, type }, index) => [name, home(index >> 1).addTopic(name, { messageType: type as "NORMAL" })]),
  );
  const topic = (name: string) => made.get(name) as ITopic<"NORMAL">;
  groups.forEach(({ name, topics: read, target, retries }, index) => {
    const deadLetter = target ? DeadLetterPolicy.toTopic(topic(target)) : DeadLetterPolicy.discard("logged");
    home(Math.floor(index / 3)).addConsumerGroup(name, { topics: read.map(topic), maxRetryTimes: retries, deadLetter });
  });
}
app.synth();
