import { Testing } from "cdktf";
import type { RocketMqInstance } from "../../lib/constructs";
import { setUp } from "../constructs/setup";
import { ENGINES, standIn } from "../stand-in";
import { describeWith } from "../support/programs";

describeWith([...ENGINES], "what --hcl writes", () => {
  test.each(ENGINES)("is protected under %s, beside a user's own lifecycle", async (engine) => {
    const cloud = await standIn();
    const apply = async (declare: (mq: RocketMqInstance) => void, ...flags: string[]) => {
      const { stack, mq } = setUp({ alarms: { contactGroup: "on-call" } });
      mq.resource.lifecycle = { createBeforeDestroy: false };
      declare(mq);
      cloud.write({ "cdk.tf": Testing.synthHcl(stack) });
      cloud.service.calls.clear();
      const { status, stderr } = await cloud.apply(engine, flags);
      const deleted = cloud.service.calls.writes.filter((call) => call.startsWith("Delete"));
      return status === 0 ? deleted : stderr;
    };
    const refused = expect.stringContaining("prevent_destroy");
    const retyped = (mq: RocketMqInstance) => mq.addTopic("orders", { messageType: "FIFO" });
    const approved = (mq: RocketMqInstance) => {
      retyped(mq);
      mq.approveReplacement("orders", "FIFO", "drained");
    };
    expect(await apply((mq) => mq.addTopic("orders"))).toEqual([]);
    expect(await apply(retyped)).toEqual(refused);
    expect(await apply(approved)).toEqual(["DeleteTopic rmq-1:orders"]);
    expect(await apply(approved, "-replace=alicloud_rocketmq_topic.mq__orders")).toEqual(refused);
    expect(await apply(() => undefined)).toEqual(refused);
    expect(await apply((mq) => mq.approveDeletion("orders", "drained"))).toEqual(["DeleteTopic rmq-1:orders"]);
  });
});
