import { cpSync, mkdirSync, readdirSync, symlinkSync } from "node:fs";
import path from "node:path";
import { FORMATS } from "../../lib/report/formats";
import { standIn } from "../stand-in";
import { controlApi, ECHOED_SECRET, fill, LIVE, type Contents } from "../stand-in/control-api";
import { group, terraform, topic } from "../support/builders";
import { CLI } from "../support/cli";
import { ROOT } from "../support/files";
import { describeWith } from "../support/programs";
import { outcomes } from "../support/verdicts";
import { command, SHOP } from "./setup";

const WAITING = { ...SHOP, groups: { ...SHOP.groups, "DLQ-reader": { unread: { "DLQ-orders": 1234 } } } };

async function cloudWith(contents: Contents) {
  const cloud = await standIn();
  const api = await controlApi(cloud.service);
  fill(cloud.service, contents);
  return { cloud, api };
}

test("check audits an instance with no code, in every format, and only reads", async () => {
  const { cloud } = await cloudWith(WAITING);
  for (const format of FORMATS) {
    const { status, stdout, stderr } = await command(cloud, ["check", LIVE, "--format", format]);
    expect({ format, status, stderr }).toEqual({ format, status: 0, stderr: "" });
    expect(stdout).toContain("dead-letters-waiting");
  }
  expect(cloud.service.calls.all.length).toBeGreaterThan(0);
  expect(cloud.service.calls.writes).toEqual([]);
});

test("graph draws the backlogs, and budget reads the instance", async () => {
  const { cloud } = await cloudWith(WAITING);
  expect((await command(cloud, ["graph", LIVE, "--format", "dot"])).stdout).toContain("1,234 unread");
  const budget = await command(cloud, ["budget", LIVE]);
  expect(budget.stdout).toContain("billing");
  expect(budget.stdout).toContain("rmq.p2.4xlarge");
});

test("neither shows a policy that could not be read as one that discards", async () => {
  const { cloud, api } = await cloudWith({ groups: { billing: {} } });
  api.fail("GetConsumerGroup", "denied");
  expect((await command(cloud, ["graph", LIVE])).stdout).toContain("policy not read");
  expect(await command(cloud, ["budget", LIVE])).toMatchObject({ status: 2, stdout: "" });
});

test("a refusal is exit 2, and shows neither a key nor the service's own text", async () => {
  const { cloud, api } = await cloudWith(SHOP);
  api.fail("GetInstance", "badKey");
  const { status, output } = await command(cloud, ["check", LIVE], { ROCKETMQ_IAC_DEBUG: "1" });
  expect(status).toBe(2);
  expect(output).toContain("did not accept the credentials");
  expect(output).not.toMatch(new RegExp(`dummy-key|${ECHOED_SECRET}|\\n +at `));
});

test("with no credentials it says how to give them, and does not quote a broken file", async () => {
  const { cloud, api } = await cloudWith(SHOP);
  cloud.write({ ".aliyun/config.json": '{ "access_key_secret": hunter2 }' });
  const others = Object.keys(process.env).filter((name) => /^ALIBABA_CLOUD_(?!ECS_METADATA_DISABLED)/.test(name));
  const env = { ...Object.fromEntries(others.map((name) => [name, undefined])), HOME: cloud.folder };
  const { status, output } = await command(cloud, ["check", LIVE], env);
  expect([status, api.requests]).toEqual([2, []]);
  expect(output).toContain("set ALIBABA_CLOUD_ACCESS_KEY_ID");
  expect(output).not.toContain("hunter2");
});

test("without the SDK, files are still checked, and the error gives the install command", async () => {
  const { cloud } = await cloudWith(SHOP);
  for (const name of ["dist", "package.json"]) {
    cpSync(path.join(ROOT, name), path.join(cloud.folder, name), { recursive: true });
  }
  mkdirSync(path.join(cloud.folder, "node_modules"));
  for (const name of readdirSync(path.join(ROOT, "node_modules")).filter((each) => each !== "@alicloud")) {
    symlinkSync(path.join(ROOT, "node_modules", name), path.join(cloud.folder, "node_modules", name));
  }
  cloud.write({ "main.tf.json": terraform() });
  const check = (input: string) =>
    cloud.run(process.execPath, ["dist/cli.js", "check", input], { env: { NODE_PATH: "" } });
  expect((await check("main.tf.json")).status).toBe(0);
  expect(await check(LIVE)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("npm install --save-dev @alicloud/rocketmq20220801"),
  });
});

test.each([
  [["check", LIVE, "--against", "state.json"], "--against has nothing to compare"],
  [["check", "main.tf.json", "--against", LIVE], "the service cannot be a baseline"],
  [["rollout", LIVE], "only check, graph, budget and import read the service"],
  [["import", LIVE, "--by", "moved"], "no state to move from"],
])("%j is refused before any call", async (args, words) => {
  const { cloud, api } = await cloudWith(SHOP);
  expect(await command(cloud, args)).toMatchObject({ status: 2, stderr: expect.stringContaining(words) });
  expect(api.requests).toEqual([]);
});

describeWith(["script"], "on a terminal", () => {
  test("it shows how many groups are read", async () => {
    const { cloud } = await cloudWith(SHOP);
    const { stdout } = await cloud.run("script", ["-qec", `"${process.execPath}" "${CLI}" check ${LIVE}`, "/dev/null"]);
    expect(stdout).toContain(`Reading ${LIVE}: 1 of 2 groups`);
  });
});

describeWith(["terraform"], "a real plan", () => {
  const provider = { alicloud: { region: "cn-hangzhou" } };
  const terraformBlock = { required_providers: { alicloud: { source: "aliyun/alicloud" } } };
  const withTopics = (topics?: object, groups?: object) => ({
    ...terraform({ topics, groups }),
    provider,
    terraform: terraformBlock,
  });

  test("shows a policy that the console changed as drift, and not one that the plan changes", async () => {
    const version = (retries: number) => ({
      "main.tf.json": withTopics(undefined, {
        a: group("a"),
        b: group("b", undefined, { policy: { max_retry_times: retries } }),
      }),
    });
    const cloud = await standIn(version(16));
    await controlApi(cloud.service);
    expect((await cloud.apply("terraform")).status).toBe(0);
    cloud.service.get("ConsumerGroup", "rmq-1:a").consume_retry_policy[0].max_retry_times = 2;
    cloud.write(version(5));
    cloud.write({ "plan.json": await cloud.plan("terraform") });
    const { stdout } = await command(cloud, ["check", "plan.json", "--live", "--format", "json"]);
    expect(outcomes(JSON.parse(stdout), "drift")).toEqual(["warning group.a"]);
  });

  test("passes on its own, and with --live is stopped by a group of the console and by unread messages", async () => {
    const cloud = await standIn({ "main.tf.json": withTopics({ old: topic("old") }) });
    await controlApi(cloud.service);
    expect((await cloud.apply("terraform")).status).toBe(0);
    fill(cloud.service, { groups: { console: { deadLetterTopic: "old" }, archive: { unread: { old: 9 } } } });
    cloud.write({
      "main.tf.json": withTopics(),
      ".rocketmq-iac.yaml": { approvals: [{ resource: "old", loss: "deletion", reason: "drained" }] },
    });
    cloud.write({ "plan.json": await cloud.plan("terraform") });
    expect((await command(cloud, ["check", "plan.json"])).status).toBe(0);
    const { status, stdout } = await command(cloud, ["check", "plan.json", "--live", "--format", "json"]);
    const errors = JSON.parse(stdout).findings.filter(({ severity }: any) => severity === "error");
    expect([status, errors.map(({ rule }: any) => rule).sort()]).toEqual([1, ["deletion-order", "unread-messages"]]);
  });
});
