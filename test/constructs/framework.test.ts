// How the constructs fit in with CDKTF's own features: aspects, subclasses, matchers and synthesizers.
import { Aspects, TerraformResource, TerraformStack, Testing } from "cdktf";
import { writeFileSync } from "node:fs";
import path from "node:path";
import {
  AlicloudProvider,
  checkStack,
  DeadLetterPolicy,
  RocketMqAccount,
  RocketMqAcl,
  RocketMqAlarm,
  RocketMqConsumerGroup,
  RocketMqInstance,
  rocketMqMatchers,
  RocketMqTopic,
} from "../../lib/constructs";
import { ACL, ALARM, TOPIC } from "../support/builders";
import { captureStderr, setUp, synth, written } from "./setup";

expect.extend(rocketMqMatchers);
captureStderr();

function everything() {
  const made = setUp({ alarms: { contactGroup: "on-call" } });
  const orders = made.mq.addTopic("orders", { messageType: "FIFO" });
  const group = made.mq.addConsumerGroup("g", { topics: [orders], deadLetter: orders.addDeadLetterQueue().policy });
  const account = made.mq.addAccount("app", { password: { variable: "password" } }).grantConsume(group);
  return { ...made, orders, group, account };
}

const eachResource = (visit: (resource: TerraformResource) => void) => ({
  visit: (node: any) => void (TerraformResource.isTerraformResource(node) && visit(node)),
});

describe("aspects", () => {
  test.each([
    ["Testing.synth", ({ stack }: any) => synth(stack)],
    ["app.synth", ({ app }: any) => (app.synth(), written(app.outdir, "stacks/shop/cdk.tf.json"))],
  ])("see every cloud resource under %s", (_, render) => {
    const made = everything();
    Aspects.of(made.mq).add(eachResource((resource) => resource.addOverride("timeouts.create", "9m")));
    const { terraform_data, ...cloud } = render(made).resource;
    const bodies = Object.values<any>(cloud).flatMap((blocks) => Object.values<any>(blocks));
    expect([Object.keys(cloud).length, terraform_data]).toEqual([6, expect.anything()]);
    expect(bodies.filter((body) => body.timeouts?.create !== "9m")).toEqual([]);
  });

  test("find a group's alarms below the group, and keep an alarm's own lifecycle", () => {
    const { stack, group } = everything();
    Aspects.of(group).add(eachResource((resource) => (resource.lifecycle = { ignoreChanges: ["period"] })));
    const alarms = synth(stack).resource[ALARM];
    expect([alarms["mq__g__consumer-lag"].lifecycle, alarms["mq__throttled-sends"].lifecycle]).toEqual([
      { ignore_changes: ["name", "period"] },
      { ignore_changes: ["name"] },
    ]);
  });

  test("may give an imported ACL another address", () => {
    const { stack, mq } = setUp();
    const acl = {
      resourceType: "Topic",
      resourceName: "t",
      actions: ["Pub"],
      decision: "Allow",
      import: true,
    } as const;
    mq.addAccount("app", { password: { variable: "password" }, acls: [acl] });
    Aspects.of(stack).add(eachResource((each) => each instanceof RocketMqAcl && each.overrideLogicalId("renamed")));
    expect(synth(stack).import).toMatchObject([{ to: `${ACL}.renamed` }]);
  });

  test("do not see an alarm that no longer follows from the stack", () => {
    const { stack, mq } = setUp({ alarms: { contactGroup: "on-call" } });
    const dead = mq.addTopic("dead");
    const reader = mq.addConsumerGroup("reader", { topics: [dead], deadLetter: DeadLetterPolicy.discard("logged") });
    const alarmsOfReader = () => (synth(stack), reader.node.children.map(({ node }) => node.id));
    expect(alarmsOfReader()).toEqual(["alarm-mq__reader__consumer-lag"]);
    mq.addConsumerGroup("g", { deadLetter: DeadLetterPolicy.toTopic(dead) });
    expect(alarmsOfReader()).toEqual(["alarm-mq__reader__dead__dead-letter-backlog"]);
  });
});

describe("the fast path gives way to", () => {
  test("a subclass's synthesizeAttributes, in HCL too", () => {
    class Capped extends RocketMqTopic {
      protected override synthesizeAttributes() {
        return { ...super.synthesizeAttributes(), max_send_tps: 7 };
      }
    }
    const { stack, mq } = setUp();
    new Capped(stack, "t", { instance: mq });
    expect(synth(stack).resource[TOPIC].mq__t.max_send_tps).toBe(7);
    expect(Testing.synthHcl(stack)).toContain("max_send_tps = 7");
  });

  test("a subclass that reads its own block", () => {
    class Remarked extends RocketMqTopic {
      override toTerraform() {
        const block: any = super.toTerraform();
        block.resource[TOPIC].mq__t.remark = "seen";
        return block;
      }
    }
    const { stack, mq } = setUp();
    new Remarked(stack, "t", { instance: mq });
    expect(synth(stack).resource[TOPIC].mq__t.remark).toBe("seen");
  });

  test("a second element at the same address, which CDKTF merges", () => {
    const { stack, mq } = setUp();
    mq.addTopic("t");
    const extra = new (class extends TerraformResource {})(stack, "extra", { terraformResourceType: TOPIC });
    extra.overrideLogicalId("mq__t");
    extra.addOverride("remark", "merged");
    expect(synth(stack).resource[TOPIC].mq__t).toMatchObject({ topic_name: "t", remark: "merged" });
  });
});

test("CDKTF's own matchers take our classes", () => {
  const output = Testing.synth(everything().stack);
  const classes = [RocketMqInstance, RocketMqTopic, RocketMqConsumerGroup, RocketMqAccount, RocketMqAcl, RocketMqAlarm];
  expect(classes.filter((each) => !Testing.toHaveResource(output, each.tfResourceType))).toEqual([]);
  Testing.setupJest();
  const expectOutput = expect(output) as any;
  expectOutput.toHaveProviderWithProperties(AlicloudProvider, { region: "cn-hangzhou" });
  expectOutput.toHaveResourceWithProperties(RocketMqTopic, { topic_name: "orders", message_type: "FIFO" });
  expectOutput.not.toHaveResourceWithProperties(RocketMqTopic, { topic_name: "orders", message_type: "NORMAL" });
});

test("a matcher throws on a rule id that does not exist, but knows a rule of your own", () => {
  const { stack } = setUp();
  expect(() => expect(stack).not.toHaveFinding("data-los")).toThrow(/did you mean "data-loss".*no rule "data-los"/);
  const ours = { id: "our-rule", severity: "error", summary: "", explanation: "", check: () => [] } as const;
  expect(checkStack(stack, { rules: [ours] })).not.toHaveFinding("our-rule");
});

describe("synthesis fails loudly", () => {
  test("when a stack is written past the hook", () => {
    const { app, stack } = setUp();
    stack.synthesizer = {
      synthesize: ({ outdir }) =>
        writeFileSync(path.join(outdir, "own.json"), JSON.stringify(TerraformStack.prototype.toTerraform.call(stack))),
    };
    expect(() => app.synth()).toThrow("stack shop was written without its toTerraform method");
  });

  test("when the check does not run", () => {
    const { app } = setUp();
    app.manifest.writeToFile = () => undefined;
    expect(() => app.synth()).toThrow("did not call the manifest's writeToFile");
  });
});
