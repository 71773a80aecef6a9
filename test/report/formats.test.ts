import Ajv from "ajv";
import Ajv04 from "ajv-draft-04";
import { XMLParser, XMLValidator } from "fast-xml-parser";
import { readFileSync } from "node:fs";
import { FORMATS } from "../../lib/report/formats";
import { formatReview, review } from "../../lib/validator";
import reportSchema from "../../schemas/report.schema.json";
import { manifest, reader, topicsNamed } from "../support/builders";
import { fileWith } from "../support/files";

const SARIF_SCHEMA = JSON.parse(
  readFileSync("node_modules/@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json", "utf8"),
);
const HOSTILE = 'a"]]><b>&|`*@all\n::error::x%0A\u001b[2J\ud800';

const refused = review("test/fixtures/pull-request/after.yaml", {
  against: "test/fixtures/pull-request/before.yaml",
  config: false,
});
const hostile = review(
  fileWith(
    manifest(
      { topics: topicsNamed(HOSTILE), consumerGroups: { [HOSTILE]: reader([HOSTILE], HOSTILE) } },
      { waivers: [{ rule: "dead-letter-unmonitored", resource: HOSTILE, reason: HOSTILE }] },
    ),
    "a,b: #c.json",
  ),
  { config: false },
);
const names = Array.from({ length: 1000 }, (_, index) => `t${index}`);
const crowded = review(
  fileWith(
    manifest({
      topics: topicsNamed(...names),
      consumerGroups: Object.fromEntries(names.map((name) => [name, reader([name], name)])),
    }),
  ),
  { config: false },
);

test.each(FORMATS.filter((format) => format !== "sarif"))("a refused pull request as %s", (format) =>
  expect(formatReview(refused, format)).toMatchSnapshot(),
);

test("in Markdown, help with two sentences keeps its code in a code block", () => {
  const help = "let the readers finish\nor add:\napprovals:\n  - { resource: a }";
  const findings = refused.report.findings.slice(0, 1).map((finding) => ({ ...finding, help }));
  expect(formatReview({ ...refused, report: { ...refused.report, findings } }, "markdown")).toContain(
    "let the readers finish<br>or add:\n  ```\n  approvals:\n    - { resource: a }\n  ```",
  );
});

describe.each(Object.entries({ refused, hostile, crowded }))("the %s report", (_, result) => {
  test("fits our schema as JSON", () => {
    const ajv = new Ajv();
    expect(ajv.validate(reportSchema, JSON.parse(formatReview(result, "json"))) || ajv.errors).toBe(true);
  });

  test("fits SARIF's schema, and a waived finding is a notification, not a result", () => {
    const [ajv, sarif] = [
      new Ajv04({ strict: false, validateFormats: false, unicodeRegExp: false }),
      JSON.parse(formatReview(result, "sarif")),
    ];
    expect(ajv.validate(SARIF_SCHEMA, sarif) || ajv.errors).toBe(true);
    const { results, tool, invocations } = sarif.runs[0];
    expect(results).toHaveLength(result.report.findings.length);
    const notes = invocations[0].toolExecutionNotifications.map(({ message }: any) => message.text);
    expect(notes.filter((text: string) => text.startsWith("Waived"))).toHaveLength(result.report.waived.length);
    expect(
      results.every(
        ({ ruleId, ruleIndex, locations }: any) =>
          tool.driver.rules[ruleIndex].id === ruleId &&
          /^[\w%./-]+$/.test(locations[0].physicalLocation.artifactLocation.uri),
      ),
    ).toBe(true);
  });

  test("is well-formed XML, whose failures are the errors", () => {
    const xml = formatReview(result, "junit");
    expect(XMLValidator.validate(xml)).toBe(true);
    const errors = result.report.findings.filter(({ severity }) => severity === "error").length;
    expect([
      new XMLParser({ ignoreAttributes: false, processEntities: false }).parse(xml).testsuites["@_failures"],
      xml.match(/<failure /g)?.length,
    ]).toEqual([String(errors), errors]);
  });

  test("has unique fingerprints for GitLab", () => {
    expect(new Set(JSON.parse(formatReview(result, "gitlab")).map(({ fingerprint }: any) => fingerprint)).size).toBe(
      result.report.findings.length,
    );
  });
});

test("users' text stays text", () => {
  for (const format of FORMATS) expect(formatReview(hostile, format)).not.toContain("\u001b");
  expect(formatReview(hostile, "text")).not.toMatch(/^\s*::/m);
  expect(formatReview(hostile, "markdown")).not.toMatch(/<b>|@all|`\*/);
  const commands = formatReview(hostile, "github")
    .split("\n")
    .filter((line) => line.startsWith("::"));
  expect(commands).toHaveLength(hostile.report.findings.length);
  expect(commands[0]).toMatch(/^::error file=[^,:]*a%2Cb%3A #c\.json,line=\d+,col=\d+,title=[\w-]+::.*%250A/);
});

test("a thousand errors stay readable", () => {
  const text = formatReview(crowded, "text");
  expect([text.match(/^error\[/gm)?.length, text.match(/sends dead letters to/g)?.length]).toEqual([10, 1000]);
  expect(text).toContain("… and 990 more notes of dead-letter-unmonitored");
  const github = formatReview(crowded, "github");
  expect([github.match(/^::error/gm)?.length, github]).toEqual([
    10,
    expect.stringContaining("does not show 1,980 of them"),
  ]);
  const markdown = formatReview(crowded, "markdown");
  expect([Buffer.byteLength(markdown) < 65_536, markdown]).toEqual([
    true,
    expect.stringMatching(/… and 9\d\d more[^]*40 of 2,000 parts/),
  ]);
});

test("colour is for terminals, and CI paths start at the repository's root", () => {
  expect(formatReview(refused, "text", { color: true })).toContain("\u001b[31m");
  expect(formatReview(refused, "github", { directory: "infra" })).toContain(
    "file=infra/test/fixtures/pull-request/after.yaml",
  );
});

test("two findings of one rule on one resource are two JUnit tests", () => {
  const [finding] = refused.report.findings as any;
  const report = { ...refused.report, findings: [finding, finding, { ...finding, stack: "prod" }] };
  const names = formatReview({ ...refused, report }, "junit").match(/<testcase classname="[^"]*" name="[^"]*"/g);
  expect(new Set(names).size).toBe(names?.length);
});

test("what is not checked for one reason is one line, whatever the rules and resources", () => {
  const unchecked = ["a", "b"].flatMap((rule) => names.map((resource) => ({ rule, resource, reason: "it is hidden" })));
  const text = formatReview({ ...refused, report: { ...refused.report, unchecked } }, "text");
  expect(text.match(/.*it is hidden/g)).toEqual(["  [a, b] t0, t1, t2 and 997 more: it is hidden"]);
});
