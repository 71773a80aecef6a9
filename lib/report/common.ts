import path from "node:path";
import { groupBy, unique } from "../support/collections";
import type { Finding, Position, Report, Unchecked } from "../model/finding";
import { counted, figure, firstFew, joined } from "../support/words";

export interface FormatOptions {
  /** Colour the text format. */
  readonly color?: boolean;
  /** The working directory relative to the repository's root, for formats that a CI system maps to files. */
  readonly directory?: string;
}

export const TOOL = "rocketmq-iac";
const MOST_RESOURCES_SHOWN = 3;

/** Control characters could move a terminal's cursor, or start a line that a CI runner obeys. */
export function printable(text: string): string {
  return text.replace(/[^\t -~\xa0-\uffff]|[\u2028-\u202e\u2066-\u2069]/g, "\uFFFD");
}

export function placeOf({ file, line, column }: Position): string {
  return column === undefined ? file : `${file}:${line}:${column}`;
}

export function repositoryPath({ file }: Pick<Position, "file">, { directory = "" }: FormatOptions): string {
  return path.posix.isAbsolute(file) ? file : path.posix.join(directory, file);
}

export function withHelp({ message, help }: Finding): string {
  return `${message}\nhelp: ${help}`;
}

/** `2 errors, 1 warning, 3 waived` */
export function findingCountsOf({ findings, waived, unchecked }: Report): string {
  const bySeverity = groupBy(findings, ({ severity }) => severity);
  const counts = [...bySeverity].map(([severity, each]) => counted(each.length, severity));
  if (findings.length === 0) counts.push("no findings");
  if (waived.length > 0) counts.push(`${figure(waived.length)} waived`);
  if (unchecked.length > 0) counts.push(`${figure(unchecked.length)} not checked`);
  return counts.join(", ");
}

/** What loses messages or blocks an apply for good comes before what only fails. */
const WORST_RULES = ["data-loss", "address-changed", "deletion-order", "dead-letter-to-source", "dead-letter-loop"];

/** For a format that has no room for every finding. The severities keep their order. */
export function worstFirst(findings: readonly Finding[]): Finding[] {
  const rank = ({ rule }: Finding): number =>
    WORST_RULES.includes(rule) ? WORST_RULES.indexOf(rule) : WORST_RULES.length;
  const bySeverity = groupBy(findings, ({ severity }) => severity);
  return [...bySeverity.values()].flatMap((each) => each.sort((a, b) => rank(a) - rank(b)));
}

/** `1 instance, 4 topics and 3 groups` */
export function checkedCountsOf({ checked }: Report): string {
  const { instances, topics, groups, producers } = checked;
  const parts = [counted(instances, "instance"), counted(topics, "topic"), counted(groups, "group")];
  return joined(producers > 0 ? [...parts, counted(producers, "producer")] : parts);
}

/** The sentences about the input as a whole: its notices, and what each stack was compared with. */
export function statementsOf({ notices, stacks }: Report): string[] {
  return [...notices, ...stacks.map(({ summary }) => summary)];
}

/** All that was not checked for one reason. */
export interface UncheckedGroup {
  readonly reason: string;
  readonly rules: string;
  /** The first few resources, and a count of the rest. */
  readonly resources: string;
}

export function groupUnchecked(unchecked: readonly Unchecked[]): UncheckedGroup[] {
  return [...groupBy(unchecked, ({ reason }) => reason)].map(([reason, entries]) => {
    const resources = firstFew(unique(entries.map(({ resource }) => resource)), MOST_RESOURCES_SHOWN);
    return { reason, rules: unique(entries.map(({ rule }) => rule)).join(", "), resources };
  });
}

/** `alicloud_rocketmq_topic.orders in stack prod` */
export function fullAddress({ resource, stack }: Pick<Finding, "resource" | "stack">): string {
  return stack === undefined ? resource : `${resource} in stack ${stack}`;
}

export function asJson(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}
