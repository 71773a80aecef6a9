import { differencesOf } from "../../lib/model/difference";
import { review } from "../../lib/validator";
import { ACCOUNT, group, instance, MQ, nameOf, ref, terraform, topic, TOPIC } from "../support/builders";
import { stateOf } from "../support/engine";
import { fileWith } from "../support/files";

test("what changes in the topology, the most destructive first", () => {
  const before = terraform({
    topics: { a: topic("a"), b: topic("b"), same: topic("same") },
    groups: { g: group("g", nameOf("a")) },
  });
  const after = terraform({
    instances: { mq: instance({ product: { message_retention_time: 96 } }) },
    topics: {
      b: topic("c"),
      same: topic("same"),
      theirs: topic("theirs"),
      fresh: topic("fresh", { message_type: ref("var.type") }),
    },
    groups: { g: group("g", undefined, { policy: { max_retry_times: 3 } }) },
    resources: { [ACCOUNT]: { a: { instance_id: MQ, username: "app", password: ref("var.password") } } },
    import: [{ to: `${TOPIC}.theirs`, id: "rmq-mq:theirs" }],
  });
  const { change } = review(fileWith(after), { against: fileWith(stateOf(before)), config: false });
  expect(
    differencesOf(change).map(({ action, subject, details }) => `${action} ${subject.name}: ${details.join("; ")}`),
  ).toEqual([
    "delete a: ",
    'replace b: name: "b" → "c"',
    'update g: dead letters: "a" → discarded; retries: 16 → 3',
    "update mq: retention hours: 72 → 96",
    "import theirs: type: NORMAL",
    "create fresh: ",
  ]);
});
