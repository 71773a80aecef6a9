import { hasErrors, check, defineRule } from "../../lib/validator";
import { group, terraform } from "../support/builders";
import { fileWith } from "../support/files";
import { checked, errorsOf, findingOf, outcomes } from "../support/verdicts";

const discarding = terraform({ groups: { g: group("billing"), h: group("audit") } });
const WAIVER = { rule: "dead-letter-discarded", resource: "billing", reason: "metrics only" };

describe("the configuration", () => {
  const severities = (config: object) => checked(discarding, { config }).findings.map(({ severity }) => severity);

  test("sets severities, and can fail on warnings", () => {
    expect(severities({ rules: { "dead-letter-discarded": "note" }, failOnWarnings: true })).toEqual(["note", "note"]);
    expect(severities({ failOnWarnings: true })).toEqual(["error", "error"]);
    expect(severities({ rules: { "dead-letter-discarded": "off" }, waivers: [WAIVER] })).toEqual([]);
  });

  test.each([
    [{ rules: { "dead-letter-topic-type": "warning" } }, "fixed rule"],
    [{ rules: { "dead-letter-chian": "off" } }, 'did you mean "dead-letter-chain"?'],
    [{ waivers: [{ ...WAIVER, reason: undefined }] }, "reason is missing"],
    [{ waivers: [{ ...WAIVER, expires: "31/12/2030" }] }, "expires is"],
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
