import { ENGINES } from "../../stand-in/harness";
import { describeWith } from "../../support/programs";
import { observe } from "../observe";
import { instanceBody } from "../scenario/bodies";
import type { Json } from "../scenario/module-writer";
import { truthOf } from "./truth";

const REFERENCE = "${alicloud_rocketmq_topic.dead.topic_name}";
const CREATE_FIRST = { lifecycle: { create_before_destroy: true } };

function modules(topic?: Json, group?: { target?: string }) {
  const instance_id = "${alicloud_rocketmq_instance.mq.id}";
  const consume_retry_policy = { max_retry_times: 16, dead_letter_target_topic: group?.target };
  const resource = {
    alicloud_rocketmq_instance: { mq: instanceBody({ label: "mq", spec: "rmq.p2.4xlarge", retentionHours: 72 }) },
    alicloud_rocketmq_topic: topic && { dead: { instance_id, topic_name: "dlq", message_type: "NORMAL", ...topic } },
    alicloud_rocketmq_consumer_group: group && { g: { instance_id, consumer_group_id: "g", consume_retry_policy } },
  };
  return { ".": { resource } };
}

const referring = modules({}, { target: REFERENCE });
const literal = modules({}, { target: "dlq" });

/** All but the missing topic were also applied with the real provider, against a stand-in for the service. */
const CASES = [
  { name: "detach and delete", before: referring, after: modules(undefined, {}), broken: ["deletion-order"] },
  {
    name: "detach and delete a create-first topic",
    before: modules(CREATE_FIRST, { target: REFERENCE }),
    after: modules(undefined, {}),
    broken: [],
  },
  { name: "delete both", before: referring, after: modules(), broken: [] },
  { name: "delete both, with a literal name", before: literal, after: modules(), broken: ["deletion-order"] },
  { name: "create both, with a literal name", before: modules(), after: literal, broken: ["dead-letter-unordered"] },
  {
    name: "name a topic that does not exist",
    before: modules(),
    after: modules(undefined, { target: "dlq" }),
    broken: ["dead-letter-topic-missing"],
  },
  {
    name: "retype a create-first topic",
    before: referring,
    after: modules({ ...CREATE_FIRST, message_type: "FIFO" }, { target: REFERENCE }),
    broken: ["deletion-order", "duplicate-resource"],
  },
];

describeWith([...ENGINES], "the oracle", () => {
  describe.each(ENGINES)("on %s", (engine) => {
    test.each(CASES)("$name", async ({ before, after, broken }) => {
      const scenario = {
        before,
        after,
        tainted: [],
        planFlags: [],
        language: "json" as const,
        hasDynamicBlocks: false,
      };
      const { obligations } = truthOf(await observe(engine, scenario));
      expect(obligations).not.toEqual([]);
      expect(obligations.filter(({ met }) => !met).map(({ rule }) => rule)).toEqual(broken);
    });
  });
});
