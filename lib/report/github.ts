import { groupBy } from "../support/collections";
import type { Finding, Review } from "../model/finding";
import { figure } from "../support/words";
import {
  printable,
  repositoryPath,
  checkedCountsOf,
  statementsOf,
  findingCountsOf,
  TOOL,
  withHelp,
  worstFirst,
  type FormatOptions,
} from "./common";

/** GitHub shows this many annotations of each level for one step. */
const MOST_ANNOTATIONS = 10;
const COMMAND = { error: "error", warning: "warning", note: "notice" } as const;

function escapeData(text: string): string {
  return printable(text.replaceAll("%", "%25").replaceAll("\r", "%0D").replaceAll("\n", "%0A"));
}

function escapeProperty(text: string): string {
  return escapeData(text).replaceAll(":", "%3A").replaceAll(",", "%2C");
}

function annotationOf(finding: Finding, options: FormatOptions): string {
  const properties = {
    file: repositoryPath(finding, options),
    line: finding.line,
    col: finding.column,
    title: finding.rule,
  };
  const written = Object.entries(properties).flatMap(([key, value]) =>
    value === undefined ? [] : `${key}=${escapeProperty(String(value))}`,
  );
  return `::${COMMAND[finding.severity]} ${written.join(",")}::${escapeData(withHelp(finding))}`;
}

export function formatGithub({ report }: Review, options: FormatOptions): string {
  const bySeverity = groupBy(worstFirst(report.findings), ({ severity }) => severity);
  const shown = [...bySeverity.values()].flatMap((each) => each.slice(0, MOST_ANNOTATIONS));
  const hidden = report.findings.length - shown.length;
  const limitNote = hidden > 0 ? ` GitHub limits annotations, so it does not show ${figure(hidden)} of them.` : "";
  const lines = [
    ...shown.map((finding) => annotationOf(finding, options)),
    ...statementsOf(report).map((statement) => `${TOOL}: ${printable(statement)}`),
    `${TOOL} checked ${checkedCountsOf(report)}: ${findingCountsOf(report)}.${limitNote}`,
  ];
  return `${lines.join("\n")}\n`;
}
