import { picocolors } from "../support/libraries";
import { groupBy } from "../support/collections";
import type { Finding, Report, Unchecked } from "../model/finding";
import { counted, figure } from "../support/words";
import {
  groupUnchecked,
  placeOf,
  printable,
  checkedCountsOf,
  statementsOf,
  findingCountsOf,
  type FormatOptions,
} from "./common";

type Paint = (style: "bold" | "dim" | "green" | "red" | "yellow" | "cyan", text: string) => string;

const MOST_IN_FULL = 10;
const COLOURS = { error: "red", warning: "yellow", note: "cyan" } as const;

function painter({ color }: FormatOptions): Paint {
  if (!color) return (_, text) => text;
  const colors = picocolors().createColors(true);
  return (style, text) => colors[style](text);
}

function headOf(finding: Finding, paint: Paint): string {
  const label = paint("bold", paint(COLOURS[finding.severity], `${finding.severity}[${printable(finding.rule)}]`));
  return `${label} ${printable(placeOf(finding))}`;
}

function excerptOf({ excerpt, line, column = 1, severity }: Finding, paint: Paint): string[] {
  if (!excerpt) return [];
  const gutter = String(line);
  const lead = excerpt.slice(0, column - 1).replace(/[^\t]/g, " ");
  const word = /^(?:"[^"]*"|[\w.%-]+|.)/.exec(excerpt.slice(column - 1))?.[0] ?? " ";
  return [
    `  ${paint("dim", `${gutter} |`)} ${printable(excerpt)}`,
    `  ${paint("dim", `${" ".repeat(gutter.length)} |`)} ${lead}${paint(COLOURS[severity], "^".repeat(word.length))}`,
  ];
}

function inFull(finding: Finding, paint: Paint): string {
  const [help, ...moreHelp] = finding.help.split("\n").map(printable);
  return [
    `${headOf(finding, paint)} ${paint("dim", `(${printable(finding.construct ?? finding.resource)})`)}`,
    `  ${printable(finding.message)}`,
    ...excerptOf(finding, paint),
    ...(finding.related ? [`  ${paint("dim", "used by the block at")} ${printable(placeOf(finding.related))}`] : []),
    `  ${paint("green", "help:")} ${help}`,
    ...moreHelp.map((line) => line && `        ${line}`),
  ].join("\n");
}

/** The findings of one rule and severity that are not shown in full. Errors get a line each, and others only a count. */
function inShort(rest: readonly Finding[]): string[] {
  const [first] = rest;
  if (!first) return [];
  const count = `${counted(rest.length, `more ${first.severity}`)} of ${printable(first.rule)}`;
  if (first.severity !== "error") return [`… and ${count}; --format json lists them all`];
  const lines = rest.map((finding) => printable(`  ${placeOf(finding)}: ${finding.message}`));
  return [`… and ${count}:\n${lines.join("\n")}`];
}

/** The first few of each rule in full, and then the rest in short. */
export function formatFindings(findings: readonly Finding[], options: FormatOptions = {}): string {
  const paint = painter(options);
  const kinds = [...groupBy(findings, ({ severity, rule }) => `${severity} ${rule}`).values()];
  const shown = new Set(kinds.flatMap((each) => each.slice(0, MOST_IN_FULL)));
  const blocks = findings.filter((finding) => shown.has(finding)).map((finding) => inFull(finding, paint));
  return [...blocks, ...kinds.flatMap((each) => inShort(each.slice(MOST_IN_FULL)))].join("\n\n");
}

export function formatUnchecked(unchecked: readonly Unchecked[]): string {
  const lines = groupUnchecked(unchecked).map(({ rules, reason, resources }) =>
    printable(`  [${rules}] ${resources}: ${reason}`),
  );
  return lines.length > 0 ? ["not checked:", ...lines].join("\n") : "";
}

function formatWaived({ waived }: Report): string {
  const lines = waived
    .slice(0, MOST_IN_FULL)
    .map(({ rule, resource, reason }) => printable(`  [${rule}] ${resource}: ${reason}`));
  if (waived.length > lines.length) lines.push(`  … and ${figure(waived.length - lines.length)} more`);
  return lines.length > 0 ? ["waived:", ...lines].join("\n") : "";
}

/** The report for people. `fixable` is the number of findings that `--fix` can fix. */
export function formatText(report: Report, options: FormatOptions = {}, fixable = 0): string {
  const hasNothing = report.checked.instances + report.findings.length + report.waived.length === 0;
  const closing = statementsOf(report).map(printable);
  if (!hasNothing || report.notices.length === 0) {
    closing.push(painter(options)("bold", `Checked ${checkedCountsOf(report)}: ${findingCountsOf(report)}.`));
  }
  if (fixable > 0) closing.push(`--fix can fix ${counted(fixable, "finding")}, and --diff shows how.`);
  const parts = [
    formatFindings(report.findings, options),
    formatWaived(report),
    formatUnchecked(report.unchecked),
    closing.join("\n"),
  ];
  return `${parts.filter(Boolean).join("\n\n")}\n`;
}
