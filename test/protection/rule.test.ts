import { readFileSync } from "node:fs";
import path from "node:path";
import { ENGINES, standIn } from "../stand-in";
import { instance, manifest, terraform, topic, TOPIC, topicsNamed } from "../support/builders";
import { cli } from "../support/cli";
import { folderWith } from "../support/files";
import { describeWith } from "../support/programs";
import { rendered } from "../support/render";
import { checked, errorsOf, findingOf } from "../support/verdicts";

const RULE = "protected-resource";
const both = manifest({ topics: topicsNamed("orders", "legacy") });
const onlyOrders = (more: object = {}, inside: object = {}) =>
  manifest({ topics: topicsNamed("orders"), ...inside }, more);
const deletion = (resource: string) => ({ resource, loss: "deletion", reason: "drained" });
const replacement = (resource: string, to: string) => ({ resource, loss: "replacement", to, reason: "drained" });
const WAIVED = { waivers: [{ rule: "data-loss", resource: "legacy", reason: "drained" }] };

test("it says nothing while data-loss stops the change", () => {
  expect(errorsOf(checked(onlyOrders(), { against: both }))).toEqual(["data-loss"]);
});

test("a loss that is only waived, or whose rule is off, is still refused", () => {
  expect(errorsOf(checked(onlyOrders(WAIVED), { against: both }))).toEqual([RULE]);
  expect(errorsOf(checked(onlyOrders(), { against: both, config: { rules: { "data-loss": "off" } } }))).toEqual([RULE]);
});

test("a waiver is enough where there is no protection", () => {
  expect(errorsOf(checked(onlyOrders(WAIVED, { deletionProtection: false }), { against: both }))).toEqual([]);
  expect(errorsOf(checked(onlyOrders({}, { deletionProtection: false }), { against: both }))).toEqual(["data-loss"]);
});

test("an approval in the configuration releases its own stack only", () => {
  const cwd = folderWith({ "after.json": onlyOrders({ stack: "dev" }) });
  const released = (stack: string) => {
    const config = path.join(folderWith({ config: { approvals: [{ ...deletion("mq/legacy"), stack }] } }), "config");
    expect(cli(["synth", "after.json", "--config", config, "--out", stack], { cwd })).toMatchObject({ status: 0 });
    return JSON.parse(readFileSync(path.join(cwd, stack, "main.tf.json"), "utf8")).moved !== undefined;
  };
  expect([released("dev"), released("prod")]).toEqual([true, false]);
  const config = { approvals: [{ ...deletion("mq/legacy"), stack: "dev" }] };
  expect(errorsOf(checked(onlyOrders({ stack: "dev" }), { against: { ...both, stack: "dev" }, config }))).toEqual([]);
});

test("a topic that is dropped while its instance is replaced needs its own approval", () => {
  const resized = (...approvals: object[]) =>
    checked(
      onlyOrders({ approvals: [replacement("mq", "rmq.p2.6xlarge"), ...approvals] }, { spec: "rmq.p2.6xlarge" }),
      {
        against: both,
      },
    );
  expect(findingOf(resized(), RULE).message).toContain('delete topic "legacy"');
  expect(resized(deletion(`${TOPIC}.mq__legacy`)).findings).toEqual([]);
});

test("an instance takes its topics with it once its deletion is approved", () => {
  const other = { existingInstances: { theirs: { instanceId: "rmq-9" } }, approvals: [deletion("mq")] };
  expect(checked(other, { against: both }).findings).toEqual([]);
});

test("a user's own prevent_destroy stands, in plain Terraform too", () => {
  const withType = (message_type: string, lifecycle?: object) =>
    terraform({ instances: { mq: instance() }, topics: { orders: topic("orders", { message_type, lifecycle }) } });
  const options = { against: withType("NORMAL"), config: { approvals: [replacement("orders", "FIFO")] } };
  expect(findingOf(checked(withType("FIFO", { prevent_destroy: true }), options), RULE).message).toContain(
    "its own lifecycle",
  );
  expect(errorsOf(checked(withType("FIFO"), options))).toEqual([]);
});

describeWith([...ENGINES], "with a state that Terraform wrote", () => {
  async function deployed(first: object) {
    const cloud = await standIn();
    const apply = (next: object) => {
      cloud.write({ "main.tf.json": rendered(next) });
      return cloud.apply("terraform");
    };
    const against = () => readFileSync(path.join(cloud.folder, "terraform.tfstate"), "utf8");
    /** The rule and Terraform must agree. */
    const verdictOn = async (next: object) => {
      const report = checked(next, { against: against() });
      const { status } = await apply(next);
      expect(status).toBe(errorsOf(report).length > 0 ? 1 : 0);
      return report;
    };
    await apply(first);
    return { cloud, apply, verdictOn };
  }

  test("a topic whose creation failed is dropped with an approval", async () => {
    const { cloud, apply, verdictOn } = await deployed(onlyOrders());
    cloud.service.calls.failAt({ action: "CreateTopic" });
    await apply(both);
    expect(findingOf(await verdictOn(onlyOrders()), RULE).help).toContain(`resource: "${TOPIC}.mq__legacy"`);
    expect(errorsOf(await verdictOn(onlyOrders({ approvals: [deletion(`${TOPIC}.mq__legacy`)] })))).toEqual([]);
  });

  test("a tainted topic is to be untainted, and its approval serves once", async () => {
    const { cloud, verdictOn } = await deployed(both);
    const taint = () => cloud.succeed("terraform", ["taint", `${TOPIC}.mq__legacy`]);
    await taint();
    expect(findingOf(await verdictOn({ ...both, ...WAIVED }), RULE).help).toContain(
      `terraform untaint ${TOPIC}.mq__legacy`,
    );
    const approved = { ...both, approvals: [replacement("mq/legacy", "forced")] };
    expect(errorsOf(await verdictOn(approved))).toEqual([]);
    await taint();
    expect(findingOf(await verdictOn(approved), RULE).message).toContain("used for an earlier replacement");
  });

  test.each(ENGINES)("check names what %s refused, prints its approval and does not judge the plan", async (engine) => {
    const { cloud } = await deployed(both);
    const checkPlanOf = async (next: object, ...flags: string[]) => {
      cloud.write({ "main.tf.json": rendered(next) });
      expect(await cloud.run(engine, ["plan", "-out=tfplan", ...flags])).toMatchObject({ status: 1 });
      cloud.write({ "plan.json": await cloud.succeed(engine, ["show", "-json", "tfplan"]) });
      const { status, stdout, stderr } = cli(["check", "plan.json"], { cwd: cloud.folder });
      expect([status, stdout]).toEqual([2, ""]);
      return stderr;
    };
    expect(await checkPlanOf(onlyOrders())).toMatch(/delete topic "legacy"[^]*"alicloud_rocketmq_topic.mq__legacy"/);
    const retyped = manifest({ topics: { orders: { messageType: "FIFO" }, legacy: {} } });
    expect(await checkPlanOf(retyped)).toMatch(/replace topic "orders"[^]*mq__orders".*"FIFO"/);
    const resized = manifest({ spec: "rmq.p2.6xlarge", topics: topicsNamed("orders", "legacy") });
    expect(await checkPlanOf(resized)).toMatch(/^(?![^]*topic)[^]*replace instance "mq"[^]*"rmq.p2.6xlarge"/);
    expect(await checkPlanOf(both, "-destroy")).toContain("deletionProtection");
  });
});
