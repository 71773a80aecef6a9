import { readFileSync } from "node:fs";
import path from "node:path";
import { App, TerraformStack, Testing } from "cdktf";
import { load } from "js-yaml";
import { RocketMqManifest, AlicloudProvider } from "../../lib/constructs";
import { checkLive } from "../../lib/validator";
import { command, SHOP } from "../live/setup";
import { ENGINES, standIn, type StandIn } from "../stand-in";
import { controlApi, fill, LIVE, type Contents } from "../stand-in/control-api";
import { ACCOUNT, instance, INSTANCE, terraform } from "../support/builders";
import { describeWith } from "../support/programs";
import { errorsOf } from "../support/verdicts";

const CONSOLE: Contents = {
  topics: {
    orders: { message_type: "FIFO", max_send_tps: 500, remark: "orders_of_the_shop" },
    "DLQ-orders": {},
    "007": { message_type: "DELAY" },
    notes: { remark: "made in the console" },
  },
  groups: {
    billing: { deadLetterTopic: "DLQ-orders", maxRetryTimes: 0, unread: { orders: 0, "007": 0 }, remark: "costs ${5}" },
    "DLQ-reader": { unread: { "DLQ-orders": 0, notes: 0 } },
    true: {},
  },
};

async function consoleMade(contents: Contents) {
  const cloud = await standIn();
  const api = await controlApi(cloud.service);
  fill(cloud.service, contents);
  const access = { instance_id: "rmq-1", username: "app" };
  cloud.service.create("InstanceAccount", { ...access, password: "hunter2", account_status: "ENABLE" });
  cloud.service.create("InstanceAccount", { ...access, username: "built-in", account_type: "DEFAULT" });
  const acl = { resource_type: "Topic", resource_name: "orders", actions: ["Pub", "Sub"], decision: "Allow" };
  cloud.service.create("InstanceAcl", { ...access, ...acl });
  cloud.service.update("Instance", "rmq-1", { tags: { team: "shop" } });
  return { cloud, api };
}

async function imported(cloud: StandIn) {
  const result = await command(cloud, ["import", LIVE, "--output", "rocketmq.yaml"]);
  const file = path.join(cloud.folder, "rocketmq.yaml");
  expect(result).toMatchObject({ status: 0 });
  return { ...result, file, manifest: load(readFileSync(file, "utf8")) as any };
}

async function expectOnlyImports(cloud: StandIn, engine: (typeof ENGINES)[number], cwd: string) {
  const options = { cwd, env: { TF_VAR_shop_app_password: "hunter2" } };
  const changes = JSON.parse(await cloud.plan(engine, [], options)).resource_changes.filter(({ type }: any) =>
    type.startsWith("alicloud_"),
  );
  expect(changes).toHaveLength(9);
  for (const { type, change } of changes) {
    expect(change).toMatchObject({ importing: expect.anything(), after: change.before });
    // Terraform calls it an update when it only marks the password as sensitive in the state.
    if (type !== ACCOUNT) expect(change.actions).toEqual(["no-op"]);
  }
  expect(await cloud.apply(engine, [], options)).toMatchObject({ status: 0 });
  expect(cloud.service.calls.writes).toEqual([]);
}

test("it writes real subscriptions and no secret, and the service agrees with it", async () => {
  const { cloud } = await consoleMade(CONSOLE);
  const { manifest, file, stderr } = await imported(cloud);
  expect(manifest).toMatchObject({
    provider: { region: "cn-hangzhou" },
    instances: {
      shop: {
        importId: "rmq-1",
        consumerGroups: { billing: { import: true, topics: ["007", "orders"], deadLetter: { topic: "DLQ-orders" } } },
        existingTopics: { notes: { messageType: "NORMAL" } },
      },
    },
  });
  expect(Object.keys(manifest.instances.shop.accounts)).toEqual(["app"]);
  expect(JSON.stringify(manifest)).not.toContain("hunter2");
  expect(stderr).toContain('Not adopted: topic "notes"');
  const report = await checkLive(file, { live: true, config: false });
  expect(errorsOf(report)).toEqual([]);
  expect(report.findings.filter(({ rule }) => rule === "drift")).toEqual([]);
});

test("a policy that cannot be read stops it, and what else cannot be read is named", async () => {
  const { cloud, api } = await consoleMade(SHOP);
  api.fail("GetConsumerGroup", "denied", { group: "billing", times: 1 });
  expect(await command(cloud, ["import", LIVE])).toMatchObject({
    status: 2,
    stdout: "",
    stderr: expect.stringContaining('GetConsumerGroup was denied (Forbidden.RAM) for group "billing"'),
  });
  api.fail("ListConsumerGroupSubscriptions", "denied", { group: "billing" });
  api.fail("ListInstanceAcl", "denied");
  const { manifest, stderr } = await imported(cloud);
  expect(manifest.instances.shop.consumerGroups.billing).not.toHaveProperty("topics");
  expect(stderr).toContain('add the topics of group "billing" yourself');
  expect(stderr).toContain("no account or ACL was adopted");
});

describeWith([...ENGINES], "its first plan changes nothing in the cloud", () => {
  test.each(ENGINES)("with %s", async (engine) => {
    const { cloud } = await consoleMade(CONSOLE);
    await imported(cloud);
    expect(await command(cloud, ["synth", "rocketmq.yaml", "--out", "infra"])).toMatchObject({ status: 0 });
    await expectOnlyImports(cloud, engine, "infra");
  });

  test.each(ENGINES)("nor does a move of a single-node instance out of a state of %s", async (engine) => {
    const { cloud } = await consoleMade({});
    cloud.service.update("Instance", "rmq-1", { sub_series_code: "single_node", tags: {} });
    const old = instance({ sub_series_code: "single_node", instance_name: "shop" });
    const document = terraform({
      instances: { old_one: old },
      import: [{ to: `${INSTANCE}.old_one`, id: "rmq-1" }],
      terraform: { required_providers: { alicloud: { source: "aliyun/alicloud" } } },
    });
    cloud.write({ "main.tf.json": document });
    expect(await cloud.apply(engine)).toMatchObject({ status: 0 });
    const { stdout } = await command(cloud, ["import", "terraform.tfstate"]);
    cloud.write({ "rocketmq.yaml": stdout.replace("  old_one:", "  renamed:") });
    expect(await command(cloud, ["synth", "rocketmq.yaml", "--out", "infra"])).toMatchObject({ status: 0 });
    expect(await cloud.apply(engine, ["-state=../terraform.tfstate"], { cwd: "infra" })).toMatchObject({ status: 0 });
    expect(cloud.service.calls.writes).toEqual([]);
  });

  test("inside an app", async () => {
    const { cloud } = await consoleMade(CONSOLE);
    const { file } = await imported(cloud);
    const stack = new TerraformStack(new App({ outdir: path.join(cloud.folder, "cdktf.out") }), "shop");
    new AlicloudProvider(stack, "alicloud", { region: "cn-hangzhou" });
    new RocketMqManifest(stack, "adopted", { path: file });
    const document = JSON.parse(Testing.synth(stack, true));
    cloud.write({ "app/cdk.tf.json": document });
    await expectOnlyImports(cloud, "terraform", "app");
  });
});
