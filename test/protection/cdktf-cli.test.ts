import { linkPackages } from "../e2e/project";
import { standIn, type Result, type StandIn } from "../stand-in";
import { CLI } from "../support/cli";
import { describeWith } from "../support/programs";

const REFUSED_BY_TERRAFORM = /Instance cannot be destroyed/;

const appWith = (body: string, instanceProps = "") => `
const { App, LocalBackend, TerraformStack, TerraformVariable } = require("cdktf");
const { AlicloudProvider, DeadLetterPolicy, RocketMqInstance } = require("rocketmq-iac");
const app = new App();
const stack = new TerraformStack(app, "shop");
new AlicloudProvider(stack, "alicloud", { region: "cn-hangzhou" });
const mq = new RocketMqInstance(stack, "mq", { spec: "rmq.p2.4xlarge", vpcId: "vpc-1", vswitchIds: ["vsw-1"], ${instanceProps} });
${body}
app.synth();
`;

/** A team's folder and cloud, with the app deployed. The engine is called directly here, which is quicker. */
async function deployed(body: string, env: NodeJS.ProcessEnv = {}) {
  const cloud = await standIn({
    "cdktf.json": { language: "typescript", app: "node app.js", projectId: "test", sendCrashReports: "false" },
    "app.js": appWith(body),
  });
  linkPackages(cloud.folder);
  await cloud.succeed(process.execPath, ["app.js"]);
  const options = { cwd: "cdktf.out/stacks/shop", env };
  await cloud.succeed("terraform", ["init"], options);
  await cloud.succeed("terraform", ["apply", "-auto-approve"], options);
  cloud.service.calls.clear();
  const deploy = (next: string, more: NodeJS.ProcessEnv = {}) => {
    cloud.write({ "app.js": appWith(next) });
    return cloud.cdktf("deploy", [], { env: { ...env, ...more } });
  };
  return { cloud, deploy };
}

function expectRefused(cloud: StandIn, { status, output }: Result, reason: RegExp) {
  expect({ status, output, writes: cloud.service.calls.writes }).toEqual({
    status: 1,
    output: expect.stringMatching(reason),
    writes: [],
  });
}

function expectDone(cloud: StandIn, { status, output }: Result, writes: string[]) {
  expect({ failure: status === 0 ? "" : output, writes: cloud.service.calls.writes }).toEqual({ failure: "", writes });
}

const ORDERS = 'mq.addTopic("orders");';
const APPROVED = 'mq.approveDeletion("orders", "drained");';
const REPLACED = ["DeleteTopic rmq-1:orders", "CreateTopic rmq-1:orders"];

describeWith(["cdktf", "terraform"], "the CDKTF CLI loses nothing without approval through", () => {
  test("a changed variable", async () => {
    const app = 'mq.addTopic("orders", { messageType: new TerraformVariable(stack, "kind", {}).stringValue });';
    const { cloud, deploy } = await deployed(app, { TF_VAR_kind: "NORMAL" });
    expectRefused(cloud, await deploy(app, { TF_VAR_kind: "FIFO" }), REFUSED_BY_TERRAFORM);
    const approved = `${app} mq.approveReplacement("orders", "FIFO", "drained");`;
    expectDone(cloud, await deploy(approved, { TF_VAR_kind: "FIFO" }), REPLACED);
  });

  test("the import of a FIFO topic", async () => {
    const { cloud, deploy } = await deployed("");
    cloud.service.create("Topic", { instance_id: "rmq-1", topic_name: "orders", message_type: "FIFO" });
    const theirs = 'const theirs = RocketMqInstance.fromId(stack, "theirs", "rmq-1");';
    const untyped = `${theirs} theirs.addTopic("orders", { import: true });`;
    expectRefused(cloud, await deploy(untyped), /an imported topic must state the type/);
    const retyped = `${theirs} theirs.addTopic("orders", { import: true, messageType: "NORMAL" });`;
    expectRefused(cloud, await deploy(retyped), REFUSED_BY_TERRAFORM);
    expectDone(cloud, await deploy(`${retyped} theirs.approveReplacement("orders", "NORMAL", "drained");`), REPLACED);
  });

  test("a removed block", async () => {
    const { cloud, deploy } = await deployed(ORDERS);
    const removed = 'stack.addOverride("removed", [{ from: "alicloud_rocketmq_topic.mq__orders" }]);';
    expectRefused(cloud, await deploy(removed, { ROCKETMQ_IAC_BASELINE: "none" }), REFUSED_BY_TERRAFORM);
    expectDone(cloud, await deploy(removed + APPROVED), ["DeleteTopic rmq-1:orders"]);
  });

  test("a state that -backend-config names", async () => {
    const backend = 'new LocalBackend(stack, { path: "placeholder" });';
    const { cloud, deploy } = await deployed(backend + ORDERS, {
      TF_CLI_ARGS_init: "-backend-config=path=../../../real",
    });
    expectRefused(cloud, await deploy(backend), /error\[data-loss\]/);
    expectDone(cloud, await deploy(backend + APPROVED), ["DeleteTopic rmq-1:orders"]);
  });

  test("a step of a rollout", async () => {
    const group = (policy: string) => `mq.addConsumerGroup("billing", { deadLetter: DeadLetterPolicy.${policy} });`;
    const { cloud } = await deployed(group('toTopic(mq.addTopic("orders"))'));
    const writeSteps = (approval: string) => {
      cloud.write({ "app.js": appWith(group('discard("logged")') + approval) });
      return cloud.run(process.execPath, [CLI, "rollout", "--out", "steps"]);
    };
    const deployStep = (step: number) => cloud.cdktf("deploy", ["--skip-synth", "--output", `steps/step-${step}`]);
    expect(await writeSteps("")).toMatchObject({ status: 1, stderr: "" });
    expectDone(cloud, await deployStep(1), ["UpdateConsumerGroup rmq-1:billing"]);
    cloud.service.calls.clear();
    expectRefused(cloud, await deployStep(2), REFUSED_BY_TERRAFORM);
    expect(await writeSteps(APPROVED)).toMatchObject({ status: 0 });
    expectDone(cloud, await deployStep(1), ["DeleteTopic rmq-1:orders"]);
  });

  test("destroy", async () => {
    const { cloud } = await deployed(ORDERS);
    expectRefused(cloud, await cloud.cdktf("destroy"), REFUSED_BY_TERRAFORM);
    cloud.write({ "app.js": appWith(ORDERS, "deletionProtection: false") });
    expectDone(cloud, await cloud.cdktf("destroy"), ["DeleteTopic rmq-1:orders", "DeleteInstance rmq-1"]);
  });
});
