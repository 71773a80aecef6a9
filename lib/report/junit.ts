import { occurrenceCounter } from "../support/collections";
import type { Finding, Report, Review } from "../model/finding";
import {
  fullAddress,
  groupUnchecked,
  placeOf,
  printable,
  repositoryPath,
  statementsOf,
  TOOL,
  withHelp,
  type FormatOptions,
} from "./common";

/** XML cannot hold most control characters, or half a surrogate pair, even as references. */
function escape(text: string): string {
  const lines = text
    .replace(/[\p{Cs}\uFFFE\uFFFF]/gu, "\uFFFD")
    .split("\n")
    .map(printable);
  return lines.join("\n").replace(/[<>&"\n]/g, (character) => `&#${character.charCodeAt(0)};`);
}

function element(name: string, attributes: Record<string, string | number>, content = ""): string {
  const written = Object.entries(attributes).map(([key, value]) => ` ${key}="${escape(String(value))}"`);
  return `<${name}${written.join("")}${content ? `>${content}</${name}>` : "/>"}`;
}

interface TestCase {
  readonly classname: string;
  readonly name: string;
  readonly finding?: Finding;
  readonly outcome?: string;
}

function caseOf(finding: Finding, outcome: string): TestCase {
  return { classname: finding.rule, name: fullAddress(finding), finding, outcome };
}

function outcomeOf(finding: Finding): string {
  const detail = escape(`${finding.severity} ${placeOf(finding)}\n${withHelp(finding)}`);
  if (finding.severity !== "error") return element("system-out", {}, detail);
  return element("failure", { type: finding.rule, message: finding.message }, detail);
}

function skippedCases({ waived, unchecked }: Report): TestCase[] {
  return [
    ...waived.map((finding) => caseOf(finding, element("skipped", { message: `waived: ${finding.reason}` }))),
    ...groupUnchecked(unchecked).map(({ rules, reason, resources }) => ({
      classname: rules,
      name: resources,
      outcome: element("skipped", { message: `not checked: ${reason}` }),
    })),
  ];
}

/** GitLab shows only the first of several tests with one name, so a repeated name gets a number. */
function caseElements(cases: readonly TestCase[], options: FormatOptions): string[] {
  const count = occurrenceCounter();
  return cases.map(({ classname, name, finding, outcome }) => {
    const occurrence = count(`${classname}\n${name}`);
    const place = finding && { file: repositoryPath(finding, options), line: finding.line };
    return element(
      "testcase",
      { classname, name: occurrence === 1 ? name : `${name} (${occurrence})`, ...place },
      outcome,
    );
  });
}

/** Only errors are failures. Waived findings and what was not checked are skipped; a silent rule is a passed test. */
export function formatJunit({ report, rules }: Review, options: FormatOptions): string {
  const reported = new Set([...report.findings, ...report.waived, ...report.unchecked].map(({ rule }) => rule));
  const skipped = skippedCases(report);
  const cases = [
    ...report.findings.map((finding) => caseOf(finding, outcomeOf(finding))),
    ...skipped,
    ...rules.filter(({ id }) => !reported.has(id)).map(({ id }) => ({ classname: id, name: "no findings" })),
  ];
  const failures = report.findings.filter(({ severity }) => severity === "error").length;
  const totals = { name: TOOL, tests: cases.length, failures, errors: 0, skipped: skipped.length };
  const children = caseElements(cases, options);
  children.push(element("system-out", {}, escape(statementsOf(report).join("\n"))));
  const suite = element("testsuite", totals, `\n${children.map((child) => `    ${child}\n`).join("")}  `);
  return `<?xml version="1.0" encoding="UTF-8"?>\n${element("testsuites", totals, `\n  ${suite}\n`)}\n`;
}
