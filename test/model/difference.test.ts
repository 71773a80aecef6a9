import { differencesOf } from "../../lib/model/difference";
import { review } from "../../lib/validator";
import { ACCOUNT, group, instance, MQ, nameOf, ref, terraform, topic, TOPIC } from "../support/builders";
import { stateOf } from "../support/engine";
import { fileWith } from "../support/files";

function linesOf(state: object, after: object) {
  const { change } = review(fileWith(after), { against: fileWith(state), config: false });
  return differencesOf(change).map(
    ({ action, subject, details }) => `${action} ${subject.name}: ${details.join("; ")}`,
  );
}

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
  expect(linesOf(stateOf(before), after)).toEqual([
    "delete a: ",
    'replace b: name: "b" → "c"',
    'update g: dead letters: "a" → discarded; retries: 16 → 3',
    "update mq: retention hours: 72 → 96",
    "import theirs: type: NORMAL",
    "create fresh: ",
  ]);
});

test("an import that replaces is a replacement, and a value that becomes unknown is no difference", () => {
  const before = stateOf(terraform({ topics: { old: topic("t") }, groups: { g: group("g") } }));
  const after = terraform({
    topics: { t: topic("t", { message_type: "FIFO" }) },
    groups: { g: group("g", undefined, { remark: "new", policy: { max_retry_times: ref("var.n") } }) },
    import: [{ to: `${TOPIC}.t`, id: "rmq-mq:t" }],
    removed: [{ from: `${TOPIC}.old`, lifecycle: { destroy: false } }],
  });
  expect(linesOf(before, after)).toEqual(["replace t: type: NORMAL → FIFO", "forget t: ", "update g: "]);
});
