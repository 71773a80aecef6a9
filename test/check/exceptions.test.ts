import { hasErrors, check, defineRule } from "../../lib/validator";
import { group, GROUP, manifest, reader, SETTINGS, terraform, topicsNamed } from "../support/builders";
import { stateOf } from "../support/engine";
import { fileWith, folderWith } from "../support/files";
import { rendered } from "../support/render";
import { checked, errorsOf, findingOf, outcomes } from "../support/verdicts";

const discarding = terraform({ groups: { g: group("billing"), h: group("audit") } });
const waiver = (more: object = {}) => ({
  rule: "dead-letter-discarded",
  resource: "billing",
  reason: "metrics only",
  ...more,
});

describe("a waiver", () => {
  const waiving = (more: object) => checked(discarding, { config: { waivers: [waiver(more)] } });

  test.each(["billing", "mq/billing", `${GROUP}.g`])(
    "finds its resource as %s, and is counted, not hidden",
    (resource) => {
      const report = waiving({ resource });
      expect(report.findings.map((finding) => finding.resource)).toEqual([`${GROUP}.h`]);
      expect(report.waived).toMatchObject([{ resource: `${GROUP}.g`, reason: "metrics only" }]);
    },
  );

  test("holds until it expires", () => {
    expect(waiving({ expires: new Date().toISOString().slice(0, 10) }).waived).toHaveLength(1);
    const expired = waiving({ expires: "2020-01-31" });
    expect([expired.waived, findingOf(expired, "waiver-unused").message]).toEqual([
      [],
      expect.stringContaining("expired on 2020-01-31"),
    ]);
  });

  test("that matches nothing is reported at its own line", () => {
    expect(findingOf(waiving({ resource: "nobody" }), "waiver-unused")).toMatchObject({
      resource: "waivers[0]",
      line: 3,
    });
    expect(outcomes(waiving({ rule: "dead-letter-chain" }), "waiver-unused")).toEqual(["warning waivers[0]"]);
  });

  test("is not judged where its finding could not have shown", () => {
    for (const more of [{ stack: "another" }, { rule: "deletion-order" }])
      expect(waiving(more)).toMatchObject({ waived: [], findings: { length: 2 } });
    const unknownTopics = checked(
      manifest(
        { topics: { d: {} }, consumerGroups: { g: reader(undefined, "d") } },
        { waivers: [waiver({ rule: "dead-letter-unread", resource: "d" })] },
      ),
    );
    expect(outcomes(unknownTopics, "waiver-unused")).toEqual([]);
  });

  test("cannot lift a fixed rule's error, but can its warning", () => {
    const report = checked(
      manifest(
        { topics: topicsNamed("a.b", "50%") },
        { waivers: ["a.b", "50%"].map((resource) => waiver({ rule: "invalid-value", resource })) },
      ),
    );
    expect([errorsOf(report), report.waived.length, findingOf(report, "waiver-unused").message]).toEqual([
      ["invalid-value"],
      1,
      expect.stringContaining("fixed rule"),
    ]);
  });

  test("in a manifest holds for that stack alone", () => {
    const inside = { topics: { d: {} }, consumerGroups: { g: reader([], "d") } };
    const folder = folderWith({
      a: manifest(inside, { stack: "a", waivers: [waiver({ rule: "dead-letter-unread", resource: "d" })] }),
      b: manifest(inside, { stack: "b" }),
    });
    expect(findingOf(check([`${folder}/a`, `${folder}/b`], { config: false }), "dead-letter-unread").stack).toBe("b");
  });
});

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

  test("is for one resource", () => {
    const two = (topics: object, approvals?: object[]) => ({
      instances: { a: { ...SETTINGS, topics }, b: { ...SETTINGS, topics } },
      approvals,
    });
    const after = (resource: string) =>
      checked(two({}, [{ resource, loss: "deletion", reason: "drained" }]), { against: two({ t: {} }) });
    expect([outcomes(after("t"), "data-loss").length, findingOf(after("t"), "waiver-unused").message]).toEqual([
      2,
      expect.stringContaining("several resources"),
    ]);
    expect(outcomes(after("a/t"), "data-loss")).toEqual(["error topic.b__t"]);
  });
});

describe("the configuration", () => {
  const severities = (config: object) => checked(discarding, { config }).findings.map(({ severity }) => severity);

  test("sets severities, and can fail on warnings", () => {
    expect(severities({ rules: { "dead-letter-discarded": "note" }, failOnWarnings: true })).toEqual(["note", "note"]);
    expect(severities({ failOnWarnings: true })).toEqual(["error", "error"]);
    expect(severities({ rules: { "dead-letter-discarded": "off" }, waivers: [waiver()] })).toEqual([]);
  });

  test.each([
    [{ rules: { "dead-letter-topic-type": "warning" } }, "fixed rule"],
    [{ rules: { "dead-letter-chian": "off" } }, 'did you mean "dead-letter-chain"?'],
    [{ waivers: [waiver({ reason: undefined })] }, "reason is missing"],
    [{ waivers: [waiver({ expires: "31/12/2030" })] }, "expires is"],
    [{ failOnWarning: true }, 'did you mean "failOnWarnings"?'],
    [{ customRules: ["absent.ts"] }, "no such file"],
  ])("%j is refused", (config, cause) => expect(() => checked(discarding, { config })).toThrow(cause));

  test("states what plain Terraform cannot, and a finding points at it", () => {
    const config = `instances:
  alicloud_rocketmq_instance.mq:
    existingTopics:
      orders: { messageType: NORMAL }
      dead: { messageType: NORMAL }
    consumerGroups:
      billing: { topics: [orders], idempotencyKey: id }
      triage: { topics: [dead, orders], existing: true, idempotencyKey: id }
    producers:
      checkout:
        topics: [orders]
        client: grpc-java
        deadlineMs: 100
`;
    const report = check(fileWith(terraform({ groups: { g: group("billing", "dead") } })), {
      config: fileWith(config),
    });
    expect(errorsOf(report)).toEqual(["dead-letter-shared-consumer", "send-deadline"]);
    expect(findingOf(report, "dead-letter-shared-consumer")).toMatchObject({ line: 8, resource: "group.mq.triage" });
    expect(findingOf(report, "send-deadline")).toMatchObject({ line: 13, excerpt: "        deadlineMs: 100" });
  });
});

describe("a team's own rule", () => {
  test("is loaded from TypeScript", () => {
    expect(
      outcomes(check(fileWith(discarding), { config: "examples/custom-rule/.rocketmq-iac.yaml" }), "retry-ceiling"),
    ).toEqual(["warning group.g", "warning group.h"]);
  });

  test("that fails is no verdict, and cannot take one of our ids", () => {
    const rule = defineRule({
      id: "ours",
      severity: "error",
      summary: "",
      explanation: "",
      check: () => JSON.parse("{"),
    });
    expect(() => checked(discarding, { rules: [rule] })).toThrow("rule ours: it failed");
    expect(() => checked(discarding, { rules: [{ ...rule, id: "data-loss" }] })).toThrow(
      'two rules have the id "data-loss"',
    );
  });
});

test("only an error makes a report fail", () => {
  const failsOn = (severity: string) =>
    hasErrors(checked(discarding, { config: { rules: { "dead-letter-discarded": severity } } }));
  expect(["error", "warning", "note"].map(failsOn)).toEqual([true, false, false]);
});
