import path from "node:path";
import { groupBy } from "../support/collections";
import type { Finding, Report, Unchecked } from "../model/finding";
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

export function placeOf({ file, line, column }: Finding): string {
  return column === undefined ? file : `${file}:${line}:${column}`;
}

export function repositoryPath({ file }: Finding, { directory = "" }: FormatOptions): string {
  return path.posix.isAbsolute(file) ? file : path.posix.join(directory, file);
}

export function withHelp({ message, help }: Finding): string {
  return `${message}\nhelp: ${help}`;
}

/** `2 errors, 1 warning, 3 waived` */
export function tallyOf({ findings, waived, unchecked }: Report): string {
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

/** One entry for each rule and reason, with a few of its resources. */
export function groupUnchecked(unchecked: readonly Unchecked[]): { rule: string; reason: string; resources: string }[] {
  const byRule = groupBy(unchecked, ({ rule }) => rule);
  return [...byRule].flatMap(([rule, entries]) =>
    [...groupBy(entries, ({ reason }) => reason)].map(([reason, each]) => {
      const shown = each.slice(0, MOST_RESOURCES_SHOWN).map(({ resource }) => resource);
      const more = each.length > shown.length ? [`${figure(each.length - shown.length)} more`] : [];
      return { rule, reason, resources: joined([...shown, ...more]) };
    }),
  );
}

export function asJson(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}
