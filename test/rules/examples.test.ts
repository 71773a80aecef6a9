import { load } from "js-yaml";
import { RULE_HELP } from "../../lib/rules";
import { checkLive } from "../../lib/validator";
import { LIVE, serviceWith, type Contents } from "../stand-in/control-api";
import { fileWith } from "../support/files";
import { checked, errorsOf } from "../support/verdicts";

describe.each(RULE_HELP)("$id", ({ id, examples }) => {
  const run = async (kind: "bad" | "good") => {
    const { before, after = "", live, config } = examples?.[kind] ?? {};
    if (live === undefined) return checked(after, { against: before, config: load(config ?? "{}") as object });
    await serviceWith(load(live) as Contents);
    return checkLive([fileWith(after), LIVE], { against: before && fileWith(before), config: false });
  };

  test("its bad example fires, with a place, a harm and a fix", async () => {
    const findings = (await run("bad")).findings.filter(({ rule }) => rule === id);
    expect(findings).toHaveLength(1);
    expect(findings[0]).toMatchObject({
      column: expect.any(Number),
      message: expect.stringMatching(/\w/),
      help: expect.stringMatching(/\w/),
    });
    expect(findings[0]?.message).toMatchSnapshot();
    expect(findings[0]?.help).toMatchSnapshot();
  });

  test("its good example is clean", async () => {
    const report = await run("good");
    expect(report.findings.filter(({ rule }) => rule === id)).toEqual([]);
    expect(errorsOf(report)).toEqual([]);
  });
});

test("ids and severities are a contract", () => {
  const levels = RULE_HELP.map(({ id, severity, fixed }) => `${id} ${severity}${fixed ? " fixed" : ""}`);
  expect(levels).toEqual([
    "invalid-value error fixed",
    "duplicate-resource error fixed",
    "dead-letter-topic-type error fixed",
    "dead-letter-to-source error fixed",
    "dead-letter-topic-missing error",
    "dead-letter-other-instance error",
    "dead-letter-loop error",
    "dead-letter-shared-consumer error",
    "dead-letter-unordered error",
    "dead-letter-chain warning",
    "dead-letter-discarded warning",
    "dead-letter-unread warning",
    "dead-letter-origin note",
    "dead-letter-unmonitored note",
    "retry-count-omitted warning",
    "retry-policy-mismatch warning",
    "retry-outlives-retention warning",
    "deletion-order error",
    "data-loss error",
    "address-changed error",
    "protected-resource error",
    "delivery-order-changed error",
    "send-deadline error",
    "send-throttling-unhandled warning",
    "send-no-fallback note",
    "send-duplicates note",
    "capacity-exceeded warning",
    "backlog-growth warning",
    "quota-exceeded warning",
    "access-missing warning",
    "unread-messages error",
    "dead-letters-waiting warning",
    "consumer-lagging warning",
    "drift warning",
    "fact-unused warning",
    "waiver-unused warning",
  ]);
});
