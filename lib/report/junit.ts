import { groupBy } from "../support/collections";
import type { Finding, Review } from "../model/finding";
import { groupUnchecked, placeOf, printable, repositoryPath, TOOL, withHelp, type FormatOptions } from "./common";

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

/** Only errors are failures. Waived findings and what was not checked are skipped; a silent rule is a passed test. */
export function formatJunit({ report, rules }: Review, options: FormatOptions): string {
  const caseOf = (finding: Finding, content: string): string =>
    element(
      "testcase",
      { classname: finding.rule, name: finding.resource, file: repositoryPath(finding, options), line: finding.line },
      content,
    );
  const outcomeOf = (finding: Finding): string => {
    const detail = escape(`${finding.severity} ${placeOf(finding)}\n${withHelp(finding)}`);
    return finding.severity === "error"
      ? element("failure", { type: finding.rule, message: finding.message }, detail)
      : element("system-out", {}, detail);
  };
  const skipped = [
    ...report.waived.map((finding) => caseOf(finding, element("skipped", { message: `waived: ${finding.reason}` }))),
    ...groupUnchecked(report.unchecked).map(({ rule, reason, resources }) =>
      element(
        "testcase",
        { classname: rule, name: resources },
        element("skipped", { message: `not checked: ${reason}` }),
      ),
    ),
  ];
  const heard = groupBy([...report.findings, ...report.waived, ...report.unchecked], ({ rule }) => rule);
  const cases = [
    ...report.findings.map((finding) => caseOf(finding, outcomeOf(finding))),
    ...skipped,
    ...rules
      .filter(({ id }) => !heard.has(id))
      .map(({ id }) => element("testcase", { classname: id, name: "no findings" })),
  ];
  const failures = report.findings.filter(({ severity }) => severity === "error").length;
  const totals = { name: TOOL, tests: cases.length, failures, errors: 0, skipped: skipped.length };
  const notices = report.notices.length > 0 ? [element("system-out", {}, escape(report.notices.join("\n")))] : [];
  const suite = element("testsuite", totals, `\n${[...cases, ...notices].map((each) => `    ${each}\n`).join("")}  `);
  return `<?xml version="1.0" encoding="UTF-8"?>\n${element("testsuites", totals, `\n  ${suite}\n`)}\n`;
}
