import { readFileSync } from "node:fs";
import path from "node:path";
import { linkPackages } from "../e2e/project";
import { RECORDINGS } from "../support/files";
import { describeWith } from "../support/programs";
import { ENGINES, standIn, type Engine } from ".";

const recorded = (name: string, file: string) => readFileSync(path.join(RECORDINGS, name, file), "utf8");

/** A stand-in that has applied the first configuration of a recording, and whose folder now holds the second. */
async function beforeChange(engine: Engine, name: string) {
  const cloud = await standIn({ "main.tf.json": recorded(name, "before.tf.json") });
  expect(await cloud.apply(engine)).toMatchObject({ status: 0 });
  cloud.write({ "main.tf.json": recorded(name, "after.tf.json") });
  cloud.service.calls.clear();
  return cloud;
}

/** The parts of a plan that the provider decides. */
function decisions(plan: string) {
  return JSON.parse(plan).resource_changes.map(({ address, change }) => ({
    address,
    actions: change.actions,
    replacing: change.replace_paths,
    unknown: Object.keys(change.after_unknown),
  }));
}

describeWith([...ENGINES], "the stand-in provider", () => {
  test.each([
    ["terraform", "detach-and-delete", ["DeleteTopic rmq-1:dlq -> ReferencedByDeadLetterPolicy"]],
    ["tofu", "detach-and-delete-cbd", ["UpdateConsumerGroup rmq-1:billing", "DeleteTopic rmq-1:dlq"]],
    ["terraform", "retype-cbd", ["CreateTopic rmq-1:a -> Topic.Existed"]],
    [
      "tofu",
      "resize-instance",
      [
        "DeleteConsumerGroup rmq-1:billing",
        "DeleteTopic rmq-1:a",
        "DeleteInstance rmq-1",
        "CreateInstance rmq-2",
        "CreateTopic rmq-2:a",
        "CreateConsumerGroup rmq-2:billing",
      ],
    ],
  ] as const)("on %s, plans and applies %s as the real provider did", async (engine, name, writes) => {
    const cloud = await beforeChange(engine, name);
    const recordedPlan = recorded(name, engine === "tofu" ? "plan-opentofu.json" : "plan.json");
    expect(decisions(await cloud.plan(engine))).toEqual(decisions(recordedPlan));
    await cloud.apply(engine, ["tfplan"]);
    expect(cloud.service.calls.writes).toEqual(writes);
  });

  test("shows a change made in the console, and a target that the service kept, as drift", async () => {
    const cloud = await beforeChange("terraform", "detach-and-delete-cbd");
    cloud.service.keepsOmittedTarget = true;
    cloud.service.update("Instance", "rmq-1", { remark: "changed in the console" });
    await cloud.apply("terraform");
    expect(cloud.service.calls.writes).toEqual([
      "UpdateInstance rmq-1",
      "UpdateConsumerGroup rmq-1:billing",
      "DeleteTopic rmq-1:dlq -> ReferencedByDeadLetterPolicy",
    ]);
  });

  test("leaves a half-created topic tainted, and imports one that the state does not have", async () => {
    const cloud = await standIn({ "main.tf.json": recorded("retype", "before.tf.json") });
    cloud.service.calls.failAfter({ writes: true, nth: 2 });
    expect((await cloud.apply("tofu")).status).toBe(1);
    expect(await cloud.plan("tofu")).toContain("replace_because_tainted");

    await cloud.succeed("tofu", ["state", "rm", "alicloud_rocketmq_topic.a"]);
    cloud.write({ "import.tf.json": { import: [{ to: "alicloud_rocketmq_topic.a", id: "rmq-1:a" }] } });
    cloud.service.calls.clear();
    expect((await cloud.apply("tofu")).stdout).toContain("1 imported, 1 added, 0 changed, 0 destroyed");
    expect(cloud.service.calls.writes).toEqual(["CreateConsumerGroup rmq-1:billing"]);
  });

  test("hangs at a call, so that the engine can be killed there", async () => {
    const cloud = await standIn({ "main.tf.json": recorded("retype", "before.tf.json") });
    const arrived = cloud.service.calls.hangAt({ action: "CreateTopic" });
    const running = cloud.apply("terraform");
    await arrived;
    running.child.kill("SIGKILL");
    expect((await running).status).toBeNull();
    expect(cloud.service.calls.writes).toEqual(["CreateInstance rmq-1", "CreateTopic rmq-1:a -> pending"]);
  });
});

describeWith(["cdktf", "terraform"], "the stand-in provider under the CDKTF CLI", () => {
  const APP = `
const { App, TerraformStack } = require("cdktf");
const { AlicloudProvider, RocketMqManifest } = require("rocketmq-iac");
const app = new App();
const stack = new TerraformStack(app, "shop");
new AlicloudProvider(stack, "alicloud", { region: "cn-hangzhou" });
new RocketMqManifest(stack, "manifest", { path: "rocketmq.yaml" });
app.synth();
`;

  test("deploys every resource type, and then plans no change", async () => {
    const cloud = await standIn({
      "cdktf.json": { language: "typescript", app: "node app.js", projectId: "test", sendCrashReports: "false" },
      "app.js": APP,
      "rocketmq.yaml": readFileSync(path.join(__dirname, "../../examples/manifest/rocketmq.yaml")),
    });
    linkPackages(cloud.folder);
    const env = { TF_VAR_checkout_password: "dummy", TF_VAR_billing_password: "dummy" };
    const { status, output } = await cloud.cdktf("deploy", [], { env });
    expect([status, output]).toEqual([0, expect.stringContaining("Apply complete")]);
    const actions = new Set(cloud.service.calls.all.map((call) => call.action));
    expect([...actions].sort()).toEqual(
      ["Alarm", "ConsumerGroup", "Instance", "InstanceAccount", "InstanceAcl", "Topic"].map((kind) => `Create${kind}`),
    );
    const plan = await cloud.run("terraform", ["plan", "-detailed-exitcode"], { cwd: "cdktf.out/stacks/shop", env });
    expect(plan).toMatchObject({ status: 0 });
  });
});
