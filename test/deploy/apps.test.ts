import { ENGINES } from "../stand-in";
import { describeWith } from "../support/programs";
import { expectExit, app, site, type Site } from "./setup";

jest.setTimeout(180_000);

const FOLDERS = ["cdktf.out/stacks/platform", "cdktf.out/stacks/sales"];

/** The group of the stack "sales" sends its dead letters to a topic of the stack "platform", and "sales" reads them. */
function twoTeams(at: Site, name: string, { type = "NORMAL", more = "" } = {}) {
  return app(
    at,
    `const sales = stack("sales");
    const mq = new RocketMqInstance(stack("platform"), "mq", { ...network, alarms: { contactGroup: "on-call" } });
    const orders = mq.addTopic("orders");
    const dead = mq.addTopic("${name}", { messageType: "${type}" });
    mq.in(sales).addConsumerGroup("billing", { topics: [orders], deadLetter: DeadLetterPolicy.toTopic(dead) });
    mq.in(sales).addConsumerGroup("${name}-reader", {
      topics: [dead],
      deliveryOrderType: "Concurrently",
      deadLetter: DeadLetterPolicy.discard("it reads dead letters"),
    });
    ${more}`,
    at.engine === "tofu" ? "cdktn" : "cdktf",
  );
}

async function deployedTeams(engine: Site["engine"]) {
  const at = await site(engine);
  at.service.create("ContactGroup", { alarm_contact_group_name: "on-call" }, "on-call");
  return at.startFrom(twoTeams(at, "dead"));
}

const APPROVE = 'mq.approveDeletion("dead", "drained");';

describeWith([...ENGINES], "deploy, for an app", () => {
  test.each(ENGINES)("a retarget across two stacks finishes in one run on %s", async (engine) => {
    const at = await deployedTeams(engine);
    expectExit(await at.change(twoTeams(at, "failed", { more: APPROVE })), 0);
    expect(at.writes.filter((call) => !call.includes("reader"))).toEqual([
      "CreateTopic failed",
      "UpdateConsumerGroup billing",
      "DeleteTopic dead",
    ]);
    await at.expectSettled(FOLDERS);
  });

  test.each(ENGINES)(
    "without its approval, it stops with the other stack's reader still there on %s",
    async (engine) => {
      const at = await deployedTeams(engine);
      expectExit(await at.change(twoTeams(at, "failed")), 1, /approveDeletion[^]*Done: step 1 of 2/);
      expect(at.service.targetOf("rmq-1:billing")).toBe("failed");
      expect(at.names("ConsumerGroup")).toContain("dead-reader");
      expectExit(await at.change(twoTeams(at, "failed", { more: APPROVE })), 0);
      expect(at.names("Topic")).toEqual(["failed", "orders"]);
      await at.expectSettled(FOLDERS);
    },
  );

  test("a retype across two stacks goes through a temporary topic", async () => {
    const at = await deployedTeams("terraform");
    const more = 'mq.approveReplacement("dead", "FIFO", "drained");';
    expectExit(await at.change(twoTeams(at, "dead", { type: "FIFO", more })), 0);
    expect(at.writes.filter((call) => !call.includes("reader"))).toEqual([
      "CreateTopic dead-temp",
      "UpdateConsumerGroup billing",
      "DeleteTopic dead",
      "CreateTopic dead",
      "UpdateConsumerGroup billing",
      "DeleteTopic dead-temp",
    ]);
    await at.expectSettled(FOLDERS);
  });

  test("rollout needs no arguments in the app's folder, and its unapproved step is refused by Terraform", async () => {
    const at = await deployedTeams("terraform");
    at.cloud.write(twoTeams(at, "failed"));
    expectExit(
      await at.run("rollout", "--out", "steps"),
      1,
      /Keep group "dead-reader"[^]*Keep the alarm[^]*Step 2 of 2/,
    );
    const cwd = "steps/step-2/stacks/platform";
    await at.cloud.succeed("terraform", ["init"], { cwd });
    expectExit(await at.cloud.apply("terraform", [], { cwd }), 1, "cannot be destroyed");
    expect(at.writes).toEqual([]);
  });

  test("the groups of a stack that is not chosen still count", async () => {
    const at = await deployedTeams("terraform");
    expectExit(
      await at.change(twoTeams(at, "failed", { more: APPROVE }), "--stack", "platform"),
      1,
      /error\[deletion-order\][^]*add --stack sales/,
    );
    expect(at.writes).toEqual([]);
  });

  test("dev is not blocked by prod's findings, nor by another library's error in prod", async () => {
    const at = await site("terraform");
    const files = app(
      at,
      `new RocketMqInstance(stack("dev"), "mq", network).addTopic("orders");
      const prod = stack("prod");
      new RocketMqInstance(prod, "mq", network).addTopic("rmq_sys_reserved");
      Annotations.of(prod).addError("prod has no owner");`,
    );
    expectExit(await at.change(files), 1, "prod has no owner");
    expect(at.writes).toEqual([]);
    expectExit(await at.deploy("--stack", "dev"), 0);
    expectExit(await at.deploy("--stack", "dve"), 2, '"dev"');
  });

  test("a retype that only a data source shows takes the same steps", async () => {
    const at = await site("terraform");
    const files = () =>
      app(
        at,
        `const shop = stack("shop");
        const platform = new DataTerraformRemoteStateLocal(shop, "platform", { path: __dirname + "/platform.tfstate" });
        const mq = new RocketMqInstance(shop, "mq", network);
        const dead = mq.addTopic("dead", { messageType: platform.getString("type") });
        mq.addConsumerGroup("billing", { deadLetter: DeadLetterPolicy.toTopic(dead) });`,
      );
    const platformSays = (value: string) => ({
      "platform.tfstate": { version: 4, serial: 1, lineage: "l", outputs: { type: { value, type: "string" } } },
    });
    await at.startFrom({ ...files(), ...platformSays("NORMAL") });
    expectExit(await at.change(platformSays("FIFO")), 1, "Done: step 1 of 3");
    expect(at.writes.filter((call) => call.startsWith("Delete"))).toEqual([]);
    expect(at.service.targetOf("rmq-1:billing")).toBe("dead-temp");
    at.expectNothingLeftBehind();
  });

  test("an app that fails, or writes nothing, is exit 2", async () => {
    const at = await site("terraform");
    expectExit(await at.change({ "cdktf.json": { app: "exit 3" } }), 2, "its app failed");
    expectExit(await at.change({ "cdktf.json": { app: "true" } }), 2, "app.synth()");
  });
});
