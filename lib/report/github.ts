import { groupBy } from "../support/collections";
import type { Finding, Review } from "../model/finding";
import { figure } from "../support/words";
import {
  printable,
  repositoryPath,
  scopeOf,
  statementsOf,
  countsOf,
  TOOL,
  withHelp,
  type FormatOptions,
} from "./common";

/** GitHub shows this many annotations of each level for one step. */
const MOST_ANNOTATIONS = 10;
const COMMAND = { error: "error", warning: "warning", note: "notice" } as const;

/** What loses messages or blocks an apply for good comes before what merely fails. */
const WORST_RULES = ["data-loss", "address-changed", "deletion-order", "dead-letter-to-source", "dead-letter-loop"];

export function worstFirst(findings: readonly Finding[]): Finding[] {
  const rank = ({ rule }: Finding): number =>
    WORST_RULES.includes(rule) ? WORST_RULES.indexOf(rule) : WORST_RULES.length;
  return [...groupBy(findings, ({ severity }) => severity).values()].flatMap((each) =>
    each.sort((a, b) => rank(a) - rank(b)),
  );
}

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
  const lines = [
    ...shown.map((finding) => annotationOf(finding, options)),
    ...statementsOf(report).map((statement) => `${TOOL}: ${printable(statement)}`),
    `${TOOL} checked ${scopeOf(report)}: ${countsOf(report)}.${hidden > 0 ? ` ${figure(hidden)} more than GitHub shows are not annotated.` : ""}`,
  ];
  return `${lines.join("\n")}\n`;
}
