import { load } from "js-yaml";
import { app, deletionOf, expectExit, manifest, shop, site, type Site } from "../deploy/setup";
import { ENGINES } from "../stand-in";
import { controlApi, fill } from "../stand-in/control-api";
import { describeWith } from "../support/programs";

const renamed = (approval: object = {}) => shop("new", { approvals: [{ ...deletionOf("old"), ...approval }] });

function lag(at: Site, unread: number, group = "old-reader", topic = "old") {
  at.service.subscribe({ instanceId: "rmq-1", group, topic, unread });
}

/** The shop with its dead-letter topic "old", deployed for the first time with `--live`. */
async function deployedShop() {
  const at = await site("terraform");
  const api = await controlApi(at.service);
  await at.startFrom(shop("old"), "--live");
  return { at, api };
}

describeWith([...ENGINES], "deploy --live", () => {
  test("stops before it deletes unread messages, keeps the reader, and goes on once they are read", async () => {
    const { at, api } = await deployedShop();
    lag(at, 1200);
    expectExit(await at.change(renamed(), "--live", "--dry-run"), 1, '1,200 for group "old-reader"');
    expect(at.writes).toEqual([]);
    expectExit(await at.deploy("--live"), 1, '1,200 for group "old-reader"');
    expect(at.service.targetOf("rmq-1:billing")).toBe("new");
    expectExit(await at.deploy("--live", "--wait", "1s"), 1, "The readers did not finish in 1 s.");

    lag(at, 0);
    api.fail("GetConsumerGroupLag", "denied", { group: "old-reader", times: 2 });
    expectExit(await at.deploy("--live", "--wait", "1h"), 1, "cannot be counted: GetConsumerGroupLag was denied");
    api.fail("GetInstance", "denied", { times: 1 });
    expectExit(await at.deploy("--live"), 2, "the instance could not be read");
    expect(at.writes.filter((call) => call.startsWith("Delete"))).toEqual([]);

    lag(at, 5);
    at.service.calls.runAt({ action: "GetConsumerGroupLag", id: "rmq-1:old-reader", nth: 3 }, () => lag(at, 0));
    expectExit(await at.deploy("--live", "--wait", "10m"), 0, /Waiting for the readers.*\n.*5 for group "old-reader"/);
    expect(at.names("Topic")).toEqual(["new", "orders"]);
    await at.expectSettled();
  });

  test("with no reader it does not wait, and needs unread: true; what a failed call hides is shown", async () => {
    const { at, api } = await deployedShop();
    expectExit(await at.change(renamed(), "--live", "--wait", "1h"), 1, "no group reads it");
    api.fail("GetConsumerGroup", "denied", { group: "billing" });
    expect(at.names("Topic")).toContain("old");
    expectExit(await at.change(renamed({ unread: true }), "--live"), 0, /not checked:\n.*deletion-order.*was denied/);
    expect(at.names("Topic")).not.toContain("old");
  });

  test("applies nothing while a group of the console names the topic", async () => {
    const { at } = await deployedShop();
    fill(at.service, { groups: { console: { deadLetterTopic: "old" } } });
    expectExit(await at.change(renamed({ unread: true }), "--live"), 1, /deletion-order[^]*"console"/);
    expect(at.writes).toEqual([]);
  });

  test("counts again after the question, and stops waiting at an interrupt", async () => {
    const { at } = await deployedShop();
    lag(at, 0);
    const counting = { action: "GetConsumerGroupLag", id: "rmq-1:old-reader" };
    at.service.calls.runAt({ ...counting, nth: 3 }, () => lag(at, 1));
    const running = at.change(renamed(), "--live", "--wait", "1h");
    at.service.calls.runAt({ ...counting, nth: 4 }, () => running.child.kill("SIGINT"));
    expectExit(await running, 130, /Plan for step 2 of 2[^]*Waiting for the readers[^]*Interrupted/);
    expect(at.names("Topic")).toContain("old");
    at.expectNothingLeftBehind();
  });

  test("a temporary topic is counted too, and its printed approval works", async () => {
    const { at } = await deployedShop();
    lag(at, 0);
    const approvals: object[] = [{ resource: "old", loss: "replacement", to: "FIFO", reason: "drained" }];
    const stopped = await at.change(shop("old", { type: "FIFO", approvals }), "--live");
    expectExit(stopped, 1, "no group reads it");
    expect(at.names("Topic")).toHaveLength(3);
    approvals.push(load(/- (\{ resource.*unread: true.*\})/.exec(stopped.output)?.[1] ?? "") as object);
    expectExit(await at.change(shop("old", { type: "FIFO", approvals }), "--live"), 0);
    expect(at.names("Topic")).toEqual(["old", "orders"]);
  });

  test("no stack deletes a reader while another stack's topic is not drained", async () => {
    const at = await site("terraform");
    await controlApi(at.service);
    fill(at.service, {});
    const version = (hasTopic: boolean, options = "{}") =>
      app(
        at,
        `const existing = (name) => RocketMqInstance.fromId(stack(name), "mq", "rmq-1");
        const [readers, topics] = [existing("a"), existing("b")];
        if (${hasTopic}) {
          topics.addTopic("old");
          readers.addConsumerGroup("old-reader", { deadLetter: DeadLetterPolicy.discard("no need") });
        } else topics.approveDeletion("old", "drained", ${options});`,
      );
    await at.startFrom(version(true));
    lag(at, 3);
    expectExit(await at.change(version(false), "--live"), 1, '3 for group "old-reader"');
    expect(at.writes).toEqual([]);
    expectExit(await at.change(version(false, "{ unread: true }"), "--live"), 0);
    expect(at.names("Topic")).toEqual([]);
  });

  test("it guards a Terraform folder too, on OpenTofu", async () => {
    const at = await site("tofu");
    await controlApi(at.service);
    fill(at.service, { groups: { archive: {} } });
    const source = (names: string) => ({
      "main.tf": `terraform {
          required_providers {
            alicloud = { source = "aliyun/alicloud" }
          }
        }
        provider "alicloud" { region = "cn-hangzhou" }
        resource "alicloud_rocketmq_topic" "each" {
          for_each     = toset([${names}])
          instance_id  = "rmq-1"
          topic_name   = each.key
          message_type = "NORMAL"
        }`,
      ".rocketmq-iac.yaml": { approvals: [deletionOf("old")] },
    });
    await at.startFrom(source('"orders", "old"'), "--live");
    lag(at, 4, "archive");
    expectExit(await at.change(source('"orders"'), "--live"), 1, '4 for group "archive"');
    lag(at, 0, "archive");
    expectExit(await at.deploy("--live"), 0);
    expect(at.writes).toEqual(["DeleteTopic old"]);
  });

  test.each([
    [["--wait", "5m"], "add --live"],
    [["--live", "--wait", "5"], "Write it like 90s"],
    [["--live", "--wait", "soon"], "Write it like 90s"],
  ])("%j is refused", async (args, words) => {
    const at = await site("terraform");
    await controlApi(at.service);
    expectExit(await at.change(manifest({ topics: {}, groups: {} }), ...args), 2, words);
  });
});
