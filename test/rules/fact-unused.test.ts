import { SHOPS } from "./help/shops";
import { group, instance, INSTANCE, nameOf, ref, terraform, topic } from "../support/builders";
import { firstPlanOf, stateOf } from "../support/engine";
import { checked, findingOf, outcomes } from "../support/verdicts";

const members = { topics: { d: topic("dead"), o: topic("orders") }, groups: { g: group("billing", nameOf("d")) } };
const document = terraform(members);
const READS_ITS_TARGET = { consumerGroups: { billing: { topics: ["dead"] } } };

function inModule() {
  const plan = firstPlanOf(document);
  for (const entry of plan.resource_changes) entry.address = `module.shop["eu"].${entry.address}`;
  plan.configuration.root_module = { module_calls: { shop: { module: plan.configuration.root_module } } };
  return plan;
}

const unused = (instances: object, input: object = document, against?: object) =>
  outcomes(checked(input, { config: { instances }, against }), "fact-unused");

test.each(["mq", `${INSTANCE}.mq`, `module.shop.${INSTANCE}.mq`, `module.shop["eu"].${INSTANCE}.mq`])(
  "the key %s reaches an instance in a module",
  (key) => {
    const report = checked(inModule(), { config: { instances: { [key]: READS_ITS_TARGET } } });
    expect(findingOf(report, "dead-letter-to-source").severity).toBe("error");
    expect(outcomes(report, "fact-unused")).toEqual([]);
  },
);

test.each(["qm", `module.other.${INSTANCE}.mq`, `module.shop["us"].${INSTANCE}.mq`])("the key %s is reported", (key) =>
  expect(unused({ [key]: READS_ITS_TARGET }, inModule())).toHaveLength(1),
);

test.each([
  [{ topics: { order: {} } }, "topics.order", "orders"],
  [{ consumerGroups: { biling: {} } }, "consumerGroups.biling", "billing"],
  [{ consumerGroups: { billing: { topics: ["daed"] } } }, "consumerGroups.billing.topics", "dead"],
  [{ consumerGroups: { billing: { republishesTo: ["order"] } } }, "consumerGroups.billing.republishesTo", "orders"],
  [{ producers: { p: { topics: ["Orders"], client: "grpc-java" } } }, "producers.p.topics", "orders"],
])("%j is reported with the name that is meant", (facts, path, meant) => {
  expect(findingOf(checked(document, { config: { instances: { mq: facts } } }), "fact-unused")).toMatchObject({
    resource: `instances.mq.${path}`,
    help: expect.stringContaining(`did you mean "${meant}"?`),
  });
});

test("what is said to exist somewhere else is not reported", () => {
  const consumerGroups = { triage: { existing: true, topics: ["theirs"] } };
  expect(unused({ mq: { existingTopics: { theirs: {} }, consumerGroups } })).toEqual([]);
});

test("an entry for a stack that is checked apart is not reported", () =>
  expect(unused({ qm: { stack: "another", ...READS_ITS_TARGET } })).toEqual([]));

test("a group that this change deletes still matches", () =>
  expect(unused({ mq: READS_ITS_TARGET }, terraform({ topics: members.topics }), stateOf(document))).toEqual([]));

test("a name may belong to any of the instances that its key means", () => {
  const on = (key: string) => ({ instance_id: ref(`${INSTANCE}.mq["${key}"].id`) });
  const input = terraform({
    instances: { mq: instance({ for_each: { a: 1, b: 2 } }) },
    groups: { g: group("billing", undefined, on("a")), h: group("audit", undefined, on("b")) },
  });
  expect(unused({ mq: { consumerGroups: { billing: {}, audit: {} } } }, input)).toEqual([]);
});

test("a name that is not known before apply could be any", () => {
  const input = terraform({ groups: { g: group(ref("var.name")) } });
  expect(unused({ mq: { consumerGroups: { billing: {} } } }, input)).toEqual([]);
});

test.each([
  ["orders", []],
  ["ordres", ["warning group.billing"]],
])("a comment that gives a group the topic %s gives %j", (name, expected) => {
  const slots = { ...SHOPS.hcl.sound, config: "{}", group: `# rocketmq-iac: { topics: [${name}] }` };
  expect(outcomes(SHOPS.hcl.check(slots), "fact-unused")).toEqual(expected);
});
