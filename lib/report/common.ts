import path from "node:path";
import { groupBy, unique } from "../support/collections";
import type { Finding, Position, Report, Unchecked } from "../model/finding";
import { counted, figure, joined } from "../support/words";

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
export function countsOf({ findings, waived, unchecked }: Report): string {
  const bySeverity = groupBy(findings, ({ severity }) => severity);
  return [
    ...(findings.length === 0
      ? ["no findings"]
      : [...bySeverity].map(([severity, each]) => counted(each.length, severity))),
    ...(waived.length > 0 ? [`${figure(waived.length)} waived`] : []),
    ...(unchecked.length > 0 ? [`${figure(unchecked.length)} not checked`] : []),
  ].join(", ");
}

/** `1 instance, 4 topics and 3 groups` */
export function scopeOf({ checked }: Report): string {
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
    const resources = unique(entries.map(({ resource }) => resource));
    const shown = resources.slice(0, MOST_RESOURCES_SHOWN);
    if (resources.length > shown.length) shown.push(`${figure(resources.length - shown.length)} more`);
    return { reason, rules: unique(entries.map(({ rule }) => rule)).join(", "), resources: joined(shown) };
  });
}

/** `alicloud_rocketmq_topic.orders in stack prod` */
export function fullAddress({ resource, stack }: Pick<Finding, "resource" | "stack">): string {
  return stack === undefined ? resource : `${resource} in stack ${stack}`;
}

export function asJson(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}
