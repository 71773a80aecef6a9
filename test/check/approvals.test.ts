import { load } from "js-yaml";
import { readFileSync } from "node:fs";
import path from "node:path";
import { check, type Report } from "../../lib/validator";
import {
  group,
  instance,
  INSTANCE,
  manifest,
  reader,
  ref,
  SETTINGS,
  terraform,
  topic,
  topicsNamed,
} from "../support/builders";
import { stateOf } from "../support/engine";
import { fileWith, folderWith, RECORDINGS } from "../support/files";
import { rendered } from "../support/render";
import { checked, errorsOf, findingOf, outcomes } from "../support/verdicts";

const deletion = (resource: string, more: object = {}) => ({ resource, loss: "deletion", reason: "drained", ...more });

/** The YAML under the first line of each finding's help. */
function printedApprovals({ findings }: Report) {
  const helps = findings.filter(({ rule }) => rule === "data-loss").map(({ help }) => help.split("\n"));
  return helps.flatMap(
    (lines) => (load(lines.filter((line) => /^(approvals:| {2}- )/.test(line)).join("\n")) as any).approvals,
  );
}

describe("an approval", () => {
  const deployed = stateOf(
    rendered(manifest({ topics: topicsNamed("t", "u"), consumerGroups: { g: reader([], "u") } })),
  );
  const approving = (inside: object, ...approvals: object[]) =>
    checked(
      manifest(
        { consumerGroups: { g: reader([], "u") }, ...inside },
        { approvals: approvals.map((each) => ({ resource: "t", reason: "drained", ...each })) },
      ),
      { against: deployed },
    );
  const [deleted, retyped] = [
    { topics: { u: {} } },
    (messageType: string) => ({ topics: { u: {}, t: { messageType } } }),
  ];

  test("settles its loss", () => {
    expect(approving(deleted, { loss: "deletion" })).toMatchObject({
      waived: [{ rule: "data-loss", reason: "drained" }],
    });
    expect(errorsOf(approving(retyped("FIFO"), { loss: "replacement", to: "FIFO" }))).toEqual([]);
  });

  test("excuses no other kind of loss, and no later replacement", () => {
    expect(errorsOf(approving(retyped("FIFO"), { loss: "deletion" }))).toEqual(["data-loss"]);
    expect(errorsOf(approving(deleted, { loss: "replacement", to: "FIFO" }))).toEqual(["data-loss"]);
    expect(errorsOf(approving(retyped("DELAY"), { loss: "replacement", to: "FIFO" }))).toEqual(["data-loss"]);
    expect(errorsOf(approving(retyped("DELAY"), { loss: "replacement" }))).toEqual(["data-loss"]);
  });

  test("never excuses a wrong order", () => {
    expect(
      errorsOf(
        approving({ topics: { t: {} }, consumerGroups: { g: reader([]) } }, { resource: "u", loss: "deletion" }),
      ),
    ).toEqual(["deletion-order"]);
  });

  test("is reported once it has served, but only when what is deployed is known", () => {
    expect(outcomes(approving({ topics: topicsNamed("t", "u") }, { loss: "deletion" }), "waiver-unused")).toEqual([
      "warning approvals[0]",
    ]);
    const withApproval = manifest({}, { approvals: [{ resource: "t", loss: "deletion", reason: "drained" }] });
    for (const input of [withApproval, stateOf(rendered(withApproval))]) expect(checked(input).findings).toEqual([]);
  });
});

describe("an approval that could mean two things", () => {
  const two = (a: object, b: object, ...approvals: object[]) => ({
    instances: { a: { ...SETTINGS, topics: a }, b: { ...SETTINGS, topics: b } },
    approvals,
  });
  const choicesIn = (report: Report) => findingOf(report, "waiver-unused").help.match(/(?<=^resource: ")[^"]+/gm);

  test.each([
    ["both are deleted", {}],
    ["one of them stays", { t: {} }],
  ])("is refused for topics on two instances when %s", (_, remaining) => {
    const report = checked(two({}, remaining, deletion("t")), { against: two({ t: {} }, { t: {} }) });
    expect([errorsOf(report), report.waived, choicesIn(report)]).toEqual([
      ["data-loss", "waiver-unused"],
      [],
      ["a/t", "b/t"],
    ]);
  });

  test("is refused when the second meaning only comes with the change", () => {
    expect(choicesIn(checked(two({}, { t: {} }, deletion("t")), { against: two({ t: {} }, {}) }))).toEqual([
      "a/t",
      "b/t",
    ]);
  });

  test("holds when it names the instance, or when only one instance has the name", () => {
    const exact = checked(two({}, {}, deletion("a/t")), { against: two({ t: {} }, { t: {} }) });
    expect(outcomes(exact, "data-loss")).toEqual(["error topic.b__t"]);
    const single = checked(two({}, { u: {} }, deletion("t")), { against: two({ t: {} }, { u: {} }) });
    expect([outcomes(single, "data-loss"), outcomes(single, "waiver-unused")]).toEqual([[], []]);
  });

  test("is refused for a topic and a group, so that it cannot stay behind and excuse the topic", () => {
    const both = manifest({ topics: { orders: {} }, consumerGroups: { orders: reader([]) } });
    const without = (inside: object, resource: string) => manifest(inside, { approvals: [deletion(resource)] });
    const report = checked(without({ topics: { orders: {} } }, "orders"), { against: both });
    expect([errorsOf(report), choicesIn(report)]).toEqual([["waiver-unused"], ["group:mq/orders", "topic:mq/orders"]]);

    const groupIsGone = without({ topics: { orders: {} } }, "group:mq/orders");
    expect(checked(groupIsGone, { against: both }).findings).toEqual([]);
    expect(errorsOf(checked(without({}, "group:mq/orders"), { against: groupIsGone }))).toEqual(["data-loss"]);
  });

  test("is refused for two stacks, until it names one", () => {
    const stack = (name: string, topics: object) => manifest({ topics }, { stack: name });
    const folder = folderWith({ dev: stack("dev", {}), prod: stack("prod", { t: {} }) });
    const against = ["dev", "prod"].map((name) => fileWith(stack(name, { t: {} })));
    const approving = (approval: object) =>
      check([`${folder}/dev`, `${folder}/prod`], { against, config: fileWith({ approvals: [approval] }) });
    expect(findingOf(approving(deletion("t")), "waiver-unused").help).toMatch(/stack: "dev"[^]*stack: "prod"/);
    expect(approving(deletion("t", { stack: "dev" })).findings).toEqual([]);
  });

  test("does not stop a state that holds it from being checked", () => {
    expect(errorsOf(checked(stateOf(rendered(two({ t: {} }, { t: {} }, deletion("t"))))))).toEqual([]);
  });
});

describe("the approval that a finding prints works when it is pasted", () => {
  const withGroup = { consumerGroups: { t: reader([]) } };

  test.each([
    ["a deletion", { topics: { t: {} } }, {}, "mq/t"],
    ["a replacement", { topics: { t: {} } }, { topics: { t: { messageType: "FIFO" } } }, "mq/t"],
    ["a resize", {}, { spec: "rmq.p2.6xlarge" }, "mq"],
    ["a shorter retention", { messageRetentionTime: 720 }, { messageRetentionTime: 24 }, "mq"],
    ["a topic with the name of a group", { topics: { t: {} }, ...withGroup }, withGroup, "topic:mq/t"],
    ["a topic with the name of its instance", { topics: { mq: {} } }, {}, "mq/mq"],
    ["a name that looks like a number", { topics: { "007": {} } }, {}, "mq/007"],
  ])("into a manifest: %s", (_, before, after, resource) => {
    const against = manifest(before);
    const approvals = printedApprovals(
      check(fileWith(manifest(after), "mq.yaml"), { against: fileWith(against), config: false }),
    );
    expect(approvals).toMatchObject([{ resource }]);
    expect(checked(manifest(after, { approvals }), { against })).toMatchObject({ findings: [], waived: [{}] });
  });

  const other = { instance_id: ref(`${INSTANCE}.other.id`) };
  const instances = { mq: instance(), other: instance() };

  test.each([
    ["a topic", { topics: { t: topic("t") } }, {}],
    ["a group", { groups: { g: group("g") } }, {}],
    ["a topic whose name is a variable", { topics: { t: topic(ref("var.name")) }, variable: { name: {} } }, {}],
    [
      "one of two topics with one name",
      { instances, topics: { a: topic("t"), b: topic("t", other) } },
      { instances, topics: { b: topic("t", other) } },
    ],
  ])("into the configuration, for that stack only: %s", (_, before, after) => {
    const folder = folderWith({ "dev/main.tf.json": terraform(after), "prod/main.tf.json": terraform(after) });
    const checkIn = (name: string, config: object) =>
      check(`${folder}/${name}`, { against: fileWith(terraform(before)), config: fileWith(config) });
    const approvals = printedApprovals(checkIn("dev", {}));
    expect(checkIn("dev", { approvals })).toMatchObject({ findings: [], waived: [{}] });
    expect(checkIn("prod", { approvals })).toMatchObject({ findings: [{ rule: "data-loss" }], waived: [] });
  });
});

test("the approval that a plan prints does not hold for another workspace's plan of the same name", () => {
  const plan = readFileSync(path.join(RECORDINGS, "detach-and-delete/plan.json"), "utf8");
  const approvals = printedApprovals(checked(plan));
  expect(outcomes(checked(plan, { config: { approvals } }), "data-loss")).toEqual([]);
  const otherWorkspace = plan.replace(/"rmq-\d/g, "$&0");
  expect(errorsOf(checked(otherWorkspace, { config: { approvals } }))).toContain("data-loss");
});

describe("a shorter retention", () => {
  const keeping = (hours: number, ...approvals: object[]) => manifest({ messageRetentionTime: hours }, { approvals });
  const approval = { resource: "mq", loss: "retention", to: "48", reason: "nothing is read that late" };

  test("is a loss, and a longer one is not", () => {
    expect(findingOf(checked(keeping(24), { against: keeping(720) }), "data-loss")).toMatchObject({
      severity: "error",
      message: expect.stringContaining("from 720 to 24 hours"),
    });
    expect(checked(keeping(720), { against: keeping(24) }).findings).toEqual([]);
  });

  test("is approved for one value", () => {
    expect(checked(keeping(48, approval), { against: keeping(720) }).findings).toEqual([]);
    expect(errorsOf(checked(keeping(24, approval), { against: keeping(48) }))).toEqual(["data-loss"]);
  });
});

test("the approval of a topic that goes with its instance is not called unused", () => {
  const approvals = [{ resource: "mq", loss: "replacement", to: "rmq.p2.6xlarge", reason: "empty" }, deletion("mq/t")];
  const report = checked(manifest({ spec: "rmq.p2.6xlarge" }, { approvals }), {
    against: manifest({ topics: { t: {} } }),
  });
  expect(report.findings).toEqual([]);
});
