import { TerraformResource, TerraformStack, Testing } from "cdktf";
import { guard, RocketMqInstance } from "../../lib/constructs";
import { addressInKey } from "../../lib/model/protection";
import { ownFlags, protect, withoutProtection } from "../../lib/render/protection";
import { INSTANCE, SETTINGS, TOPIC } from "../support/builders";
import { folderWith } from "../support/files";
import { captureStderr, newStack, setUp, synth, written } from "./setup";

captureStderr();

const STACK_KEYS = "rocketmq_iac_approve_before_deleting";
const shortly = (address = "") => address.replace("alicloud_rocketmq_", "");

/** What a document protects, in short. */
function protectionIn({ resource, locals, moved = [] }: any) {
  const flagged = [INSTANCE, TOPIC].flatMap((type) =>
    Object.entries<any>(resource[type] ?? {})
      .filter(([, body]) => body.lifecycle?.prevent_destroy)
      .map(([name]) => shortly(`${type}.${name}`)),
  );
  const keys = Object.values<any>(locals).flatMap((each) => Object.keys(each).map(shortly));
  const released = moved
    .filter(({ to }: any) => to.includes("released"))
    .map(({ from }: any) => shortly(addressInKey(from)));
  return { flagged, keys, released };
}

function raw(stack: TerraformStack, id: string, terraformResourceType: string, body: object) {
  const resource = new (class extends TerraformResource {})(stack, id, { terraformResourceType });
  for (const [name, value] of Object.entries(body)) resource.addOverride(name, value);
  return resource;
}

test("the names in users' states never change", () => {
  const { stack, mq } = setUp();
  mq.addTopic("orders", { messageType: "FIFO" });
  mq.approveReplacement("orders", "FIFO", "drained");
  const { resource, locals } = synth(stack);
  expect(Object.keys(resource.terraform_data).sort()).toEqual([
    "rocketmq_iac",
    "rocketmq_iac_approval_already_used__mq_orders_to_FIFO",
    STACK_KEYS,
    `${STACK_KEYS}_from__mq`,
  ]);
  expect(locals).toEqual({
    [STACK_KEYS]: { [`${INSTANCE}.mq`]: "rocketmq-iac" },
    [`${STACK_KEYS}_from__mq`]: { [`${TOPIC}.mq__orders`]: "rocketmq-iac" },
  });
});

test("the provider alone, and guard alone, keep the stack's block", () => {
  expect(synth(newStack()).resource.terraform_data).toHaveProperty(STACK_KEYS);
  const app = Testing.app({ outdir: folderWith() });
  guard(app);
  new TerraformStack(app, "late");
  app.synth();
  expect(written(app.outdir, "stacks/late/cdk.tf.json").resource.terraform_data).toHaveProperty(STACK_KEYS);
});

test("raw resources are protected, unless they repeat or say otherwise", () => {
  const stack = newStack();
  raw(stack, "mq", INSTANCE, {});
  raw(stack, "plain", TOPIC, { instance_id: `\${${INSTANCE}.mq.id}`, topic_name: "plain" });
  raw(stack, "many", TOPIC, { instance_id: "rmq-1", for_each: { a: 1 } });
  raw(stack, "scratch", TOPIC, { instance_id: "rmq-1" }).lifecycle = { preventDestroy: false };
  const both = ["instance.mq", "topic.plain"];
  expect(protectionIn(synth(stack))).toEqual({ flagged: both, keys: both, released: ["topic.scratch"] });
});

test("a user's lifecycle is kept, and their own flag is never lifted", () => {
  const { stack, mq } = setUp();
  mq.addTopic("ours").lifecycle = { createBeforeDestroy: true };
  mq.addTopic("theirs", { messageType: "FIFO" }).lifecycle = { preventDestroy: true };
  mq.approveReplacement("theirs", "FIFO", "drained");
  const document = synth(stack);
  expect(document.resource[TOPIC].mq__ours.lifecycle).toEqual({ create_before_destroy: true, prevent_destroy: true });
  expect(ownFlags(document).map(shortly)).toEqual(["instance.mq", "topic.mq__ours"]);
  const plain: any = withoutProtection(document);
  expect(protectionIn({ ...plain, locals: {} }).flagged).toEqual(["topic.mq__theirs"]);
  expect([Object.keys(plain.resource.terraform_data), plain.locals]).toEqual([["rocketmq_iac"], undefined]);
  expect([protect(plain), protect(document)]).toEqual([document, document]);
});

test("blocks that an override writes as lists are kept, and protected", () => {
  const stack = newStack();
  stack.addOverride("locals", [{ a: 1 }, { b: 2 }]);
  stack.addOverride(`resource.${TOPIC}`, [{ t: [{ instance_id: "rmq-1", topic_name: "t" }] }]);
  expect(synth(stack)).toMatchObject({
    locals: { a: 1, b: 2, [STACK_KEYS]: { [`${TOPIC}.t`]: "rocketmq-iac" } },
    resource: { [TOPIC]: { t: { topic_name: "t", lifecycle: { prevent_destroy: true } } } },
  });
});

test("deletionProtection: false reaches the instance's topics in another stack", () => {
  const { app, mq } = setUp({ deletionProtection: false });
  mq.in(newStack(app, "team")).addTopic("t");
  app.synth();
  const [shop, team] = ["shop", "team"].map((name) => protectionIn(written(app.outdir, `stacks/${name}/cdk.tf.json`)));
  expect(shop).toEqual({ flagged: [], keys: [], released: ["instance.mq"] });
  expect(team).toEqual({ flagged: [], keys: [], released: ["topic.mq__t"] });
});

test("CDKTF's moveTo carries the key along", () => {
  const { stack, mq } = setUp();
  mq.addTopic("t", { key: "old" }).moveTo("target");
  mq.addTopic("t", { key: "new" }).addMoveTarget("target");
  const key = (name: string) => `terraform_data.${STACK_KEYS}_from__mq["${TOPIC}.mq__${name}"]`;
  expect(synth(stack).moved).toContainEqual({ from: key("old"), to: key("new") });
});

test("an approval releases nothing that is still declared, and a bare name lets at most one topic go", () => {
  const { stack, mq } = setUp();
  new RocketMqInstance(stack, "other", SETTINGS).addTopic("kept");
  mq.approveDeletion("other/kept", "planned");
  expect(protectionIn(synth(stack))).toMatchObject({
    flagged: expect.arrayContaining(["topic.other__kept"]),
    released: [],
  });
  const approvals = [{ resource: "topic:gone", loss: "deletion", reason: "drained" }] as const;
  expect(protectionIn(protect(synth(stack), { approvals })).released).toHaveLength(1);
});

test.each([
  ["rmq.p2.4xlarge", {}, true],
  ["rmq.p2.6xlarge", {}, false],
  ["professional, rmq.p2.4xlarge", {}, true],
  ["vsw-1 vsw-2", { vswitchIds: ["vsw-1", "vsw-2"] }, true],
  ["vsw-2 vsw-1", { vswitchIds: ["vsw-1", "vsw-2"] }, false],
  ["vpc-2", { vpcId: { variable: "vpc" } }, true],
  ["new vpc_id", { vpcId: { variable: "vpc" } }, true],
  ["rmq.p2.6xlarge", { vpcId: { variable: "vpc" } }, false],
  ["forced", {}, true],
])("an instance's replacement to %s, with %j, lifts its flag: %s", (to, props, isLifted) => {
  const { stack, mq } = setUp(props);
  mq.addTopic("t");
  mq.approveReplacement("mq", to, "planned");
  expect(protectionIn(synth(stack)).flagged).toEqual(isLifted ? [] : ["instance.mq", "topic.mq__t"]);
});

test("an approval in the configuration file releases its own stack at synthesis", () => {
  const approvals = [{ stack: "shop", resource: "mq/legacy", loss: "deletion", reason: "drained" }];
  jest.spyOn(process, "cwd").mockReturnValue(folderWith({ ".rocketmq-iac.yaml": { approvals } }));
  const { app } = setUp();
  new RocketMqInstance(newStack(app, "prod"), "mq", SETTINGS);
  app.synth();
  const released = (name: string) => protectionIn(written(app.outdir, `stacks/${name}/cdk.tf.json`)).released;
  expect([released("shop").length, released("prod").length]).toEqual([1, 0]);
});

test("HCL gets no release from a removed block, which CDKTF leaves out of it", () => {
  const { stack } = setUp();
  stack.addOverride("removed", [{ from: `${TOPIC}.mq__legacy`, lifecycle: { destroy: false } }]);
  expect(protectionIn(synth(stack)).released).toEqual(["topic.mq__legacy"]);
  expect(Testing.synthHcl(stack)).not.toContain("mq__legacy");
});
