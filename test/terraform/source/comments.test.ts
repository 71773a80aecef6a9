import { review } from "../../../lib/validator";
import { findingOf, outcomes } from "../../support/verdicts";
import { call, checkSource, folderOf, group, TOPIC, topic } from "./hcl";

const above = (comment: string, block: string) => `\n${comment}${block}`;
const DISCARDING = group("g", "null");
const WAIVER = "# rocketmq-iac: { waivers: [{ rule: dead-letter-unmonitored, reason: paged elsewhere }] }";

test.each([
  ["above", above("# rocketmq-iac: { discard: only counts }", DISCARDING)],
  ["above other comments", above("// rocketmq-iac: discard: only counts\n# It counts.", DISCARDING)],
  ["inside", group("g", "null", "/* rocketmq-iac: { discard: only counts } */")],
  ["over several lines", above("# rocketmq-iac: {\n#   discard: only counts,\n# }\n# It counts.", DISCARDING)],
])("a comment %s gives a reason to discard, to that block alone", (_, source) => {
  const report = checkSource(group("before", "null") + source + group("later", "null"));
  expect(outcomes(report, "dead-letter-discarded").map((line) => line.split(".")[1])).toEqual(["before", "later"]);
});

test("a group's topics are checked like declared ones", () => {
  const source = topic("d") + above("# rocketmq-iac: { topics: [d] }", group("g", `${TOPIC}.d.topic_name`));
  expect(outcomes(checkSource(source), "dead-letter-to-source")).toEqual(["error group.g"]);
});

test("a comment holds for each instance, and its strings are templates", () => {
  const block = group("g", "null", 'for_each = toset(["a", "b"])\n# rocketmq-iac: { topics: ["in-${each.key}", 007] }');
  const source = block.replace('= "g"', "= each.key");
  const { groups } = review(folderOf(source), { config: false }).change.after;
  expect(groups.map(({ topics }) => topics?.map(({ name }) => name))).toEqual([
    ["in-a", "007"],
    ["in-b", "007"],
  ]);
});

describe("a waiver", () => {
  const service = topic("d") + group("g", `${TOPIC}.d.topic_name`);

  test("holds for its block, or for all that a module call holds", () => {
    const inModule = { "main.tf": above(WAIVER, call("m", "./m")), "m/main.tf": service };
    for (const source of [above(WAIVER, service), inModule])
      expect(checkSource(source)).toMatchObject({ findings: [], waived: [{ reason: "paged elsewhere" }] });
  });

  test("is reported when it matches nothing", () => {
    const report = checkSource(service + above(WAIVER, topic("other")));
    expect(findingOf(report, "waiver-unused").excerpt).toContain('"other"');
    expect(outcomes(report, "dead-letter-unmonitored")).toEqual(["note topic.d"]);
  });
});

test.each([
  [above("# rocketmq-iac: { topcis: [a] }", DISCARDING), /main\.tf:2:1: .*topcis.*"topics"/s],
  [above("# rocketmq-iac: { topics: [a }", DISCARDING), "YAML mapping"],
  [above("# rocketmq-iac: { waivers: [{ rule: x }] }", DISCARDING), "reason"],
  [above("# rocketmq-iac: { discard: x }", topic("t")), "discard"],
  [above("# rocketmq-iac: { discard: x }", call("m", "./m")), 'only "waivers"'],
  [`# rocketmq-iac: { discard: x }\nlocals {}\n${DISCARDING}`, "right above or inside"],
])("a comment with a mistake is refused: %#", (source, cause) => expect(() => checkSource(source)).toThrow(cause));

test("the same words in a string are no comment", () => {
  const source = `locals { text = "# rocketmq-iac: { discard: x }" }${DISCARDING}`;
  expect(outcomes(checkSource(source), "dead-letter-discarded")).toHaveLength(1);
});
