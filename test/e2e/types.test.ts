import path from "node:path";
import { run } from "../support/cli";
import { ROOT } from "../support/files";
import { project, TSX } from "./project";

const SOURCE = `
import { App, TerraformStack } from "cdktf";
import { DeadLetterPolicy, RocketMqInstance, RocketMqTopic } from "rocketmq-iac";

const [vpcId, vswitchIds] = ["vpc-1", ["vsw-1"]];

class Shop extends TerraformStack {
  fill() {
    const mq = new RocketMqInstance(this, "mq", { spec: "rmq.p2.4xlarge", vpcId, vswitchIds });
    const orders = mq.addTopic("orders", { messageType: "FIFO" });
    const dead = mq.addTopic("DLQ-orders", { messageType: "NORMAL" });
    mq.addConsumerGroup("billing", { topics: [orders], maxRetryTimes: 5, deadLetter: DeadLetterPolicy.toTopic(dead) });
    mq.addConsumerGroup("triage", { topics: [dead], deadLetter: DeadLetterPolicy.discard("read by on-call") });
    // @ts-expect-error
    DeadLetterPolicy.toTopic(mq.addTopic("reminders", { messageType: "DELAY" }));
  }

  neverRun(mq: RocketMqInstance) {
    const settings = { spec: "", vpcId, vswitchIds };
    DeadLetterPolicy.toTopic(mq.addTopic("a"));
    DeadLetterPolicy.toTopic(mq.in(this).addTopic("a", { messageType: "FIFO" }));
    DeadLetterPolicy.toTopic(mq.existingTopic("a", { messageType: "NORMAL" }));
    new RocketMqInstance(this, "a", { ...settings, paymentType: "Subscription", period: 1 });
    // @ts-expect-error
    DeadLetterPolicy.toTopic(new RocketMqTopic(this, "a", { instance: mq, messageType: "TRANSACTION" }));
    // @ts-expect-error
    DeadLetterPolicy.toTopic(mq.existingTopic("a"));
    // @ts-expect-error
    DeadLetterPolicy.toTopic("a");
    const topic = mq.addTopic("a");
    const fifo: RocketMqTopic<"FIFO"> = topic.addDeadLetterQueue({ topic: { messageType: "FIFO" } }).topic;
    const normal: RocketMqTopic<"NORMAL"> = topic.addDeadLetterQueue({ topic: { name: "b" } }).topic;
    // @ts-expect-error
    topic.addDeadLetterQueue({ topic: { messageType: "DELAY" } });
    // @ts-expect-error
    mq.addConsumerGroup("a", { deadLetter: {} });
    // What is for the library's own use is not in the published types.
    // @ts-expect-error
    mq.declaration;
    // @ts-expect-error
    topic.declaration;
    // @ts-expect-error
    mq.existingTopic("a").declaration;
    // @ts-expect-error
    DeadLetterPolicy.discard("a").declaration;
    // @ts-expect-error
    mq.addConsumerGroup("a", { topics: [] });
    // @ts-expect-error
    new RocketMqInstance(this, "a", { ...settings, period: 1 });
    // @ts-expect-error
    new RocketMqInstance(this, "a", { ...settings, internet: { flowOutType: "payByBandwidth" } });
  }
}

const app = new App();
new Shop(app, "shop").fill();
app.synth();
`;

test.each([
  ["CDKTF", SOURCE],
  ["CDK Terrain", SOURCE.replace('"cdktf"', '"cdktn"').replace('"rocketmq-iac"', '"rocketmq-iac/cdktn"')],
])("with %s, what is illegal does not compile, and the rest runs", (_, source) => {
  const cwd = project({
    "main.ts": source,
    "tsconfig.json": {
      compilerOptions: { strict: true, module: "nodenext", noEmit: true, skipLibCheck: true, types: [] },
    },
  });
  expect(run(path.join(ROOT, "node_modules/.bin/tsc"), [], { cwd })).toMatchObject({ status: 0, stdout: "" });
  expect(run("sh", ["-c", `${TSX} main.ts`], { cwd })).toMatchObject({
    status: 0,
    stderr: expect.not.stringMatching(/error|warning/),
  });
});
