import { defineRule, type Change, type Rule } from "../../lib/validator";
import { group, instance, nameOf, terraform, topic, TOPIC } from "../support/builders";
import { firstPlanOf, stateOf } from "../support/engine";
import { checked, findingOf, outcomes } from "../support/verdicts";

const document = terraform({ topics: { d: topic("dead") }, groups: { g: group("billing", nameOf("d")) } });

const ruleWith = (check: Rule["check"], id = "ours") =>
  defineRule({ id, severity: "warning", summary: "Ours.", explanation: "", check });

function modelOf(input: object, against?: object) {
  let model!: Change;
  checked(input, { against, rules: [ruleWith((change) => ((model = change), []))] });
  return model;
}

/** Every string and every field name that can be reached from the value. */
function wordsIn(root: unknown) {
  const seen = new Set([root]);
  for (const value of seen) {
    if (typeof value !== "object" || value === null) continue;
    for (const entry of value instanceof Map ? value : Object.entries(value))
      entry.forEach((each: unknown) => seen.add(each));
  }
  return [...seen].filter((value) => typeof value === "string");
}

test("a custom rule can follow the model, and its finding points at the subject", () => {
  const rule = ruleWith(function* ({ after }) {
    for (const { target, instance } of after.groups) {
      if (!target || instance.topics.get(target.name) !== target || after.subjectOf(target.resource) !== target)
        continue;
      yield { subject: target, message: `${target.resource?.action} in ${target.stack?.kind}`, help: "h" };
    }
  });
  expect(findingOf(checked(document, { rules: [rule] }), "ours")).toMatchObject({
    resource: `${TOPIC}.d`,
    message: "create in configuration",
    column: expect.any(Number),
  });
});

test("both sides of a change can be matched up", () => {
  const { before, after } = modelOf(document, stateOf(document));
  expect(before.instance(after.instances[0]?.identity ?? "")?.topics.has("dead")).toBe(true);
  expect(before.subjectOf(after.groups[0]?.resource)?.name).toBe("billing");
});

test("no secret, raw value or reference graph can be reached", () => {
  const plan = firstPlanOf(
    terraform({
      instances: { mq: instance({ product: { storage_secret_key: "unmarked-key", msg_process_spec: "marked-spec" } }) },
      topics: { t: topic("marked-name"), u: topic("plain", { remark: "a_remark" }) },
    }),
  );
  plan.resource_changes[0].change.after_sensitive = { product_info: [{ msg_process_spec: true }] };
  plan.resource_changes[1].change.after_sensitive = { topic_name: true };
  const words = wordsIn(modelOf(plan));
  expect(words).toContain("plain");
  const hidden = ["unmarked-key", "marked-spec", "marked-name", "a_remark", "secrets", "references", "applyGraph"];
  expect(words.filter((word) => hidden.includes(word))).toEqual([]);
});

test.each<[string, (change: any) => unknown]>([
  ["set a field", ({ after }) => (after.groups[0].target = undefined)],
  ["add a field", ({ after }) => (after.topics[0].mine = true)],
  ["change a list", ({ after }) => after.topics[0].targetOf.pop()],
])("a custom rule cannot %s", (_, tamper) => {
  const rule = ruleWith((change) => (tamper(change), []));
  expect(() => checked(document, { rules: [rule] })).toThrow("rule ours: it failed");
});

test("what one rule does to a map, the next does not see", () => {
  const clearing = ruleWith(({ after }) => ((after.instances[0]?.topics as Map<string, never>).clear(), []), "first");
  const counting = ruleWith(({ after }) =>
    after.instances.map((subject) => ({ subject, message: `${subject.topics.size} topic`, help: "h" })),
  );
  expect(findingOf(checked(document, { rules: [clearing, counting] }), "ours").message).toBe("1 topic");
});

test.each([
  [({ after }: Change) => ({ subject: { ...after.topics[0] }, message: "m", help: "h" }), "a subject from the model"],
  [({ after }: Change) => ({ subject: after.topics[0], message: "m" }), "a message with help"],
  [
    ({ after }: Change) => ({ subject: after.topics[0], message: "m", help: "h", severity: "fatal" }),
    "a severity must",
  ],
])("a malformed result is an error of the rule: %#", (resultOf, message) => {
  expect(() => checked(document, { rules: [ruleWith((change) => [resultOf(change) as never])] })).toThrow(message);
});

test("a reason is listed as not checked", () => {
  const rule = ruleWith(({ after }) => after.topics.map((subject) => ({ subject, reason: "not known" })));
  expect(outcomes(checked(document, { rules: [rule] }), "ours")).toEqual(["unchecked topic.d"]);
});
