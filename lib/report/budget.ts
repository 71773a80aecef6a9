import { isDeepStrictEqual } from "node:util";
import { markdownTable } from "../support/libraries";
import type { Blocking, Budget, GroupBudget, InstanceBudget, ProducerBudget } from "../service/budget";
import type { Tps } from "../service/capacity";
import type { Span } from "../service/send-retry";
import { counted, duration, figure, joined } from "../support/words";
import { printable } from "./common";

function table(head: readonly string[], rows: readonly (readonly string[])[]): string {
  return markdownTable()([head, ...rows].map((row) => row.map(printable)));
}

function span(time: Span | null): string {
  if (!time) return "not retried";
  return time.least === time.most
    ? duration(time.nominal)
    : `${duration(time.nominal)} (${duration(time.least)} to ${duration(time.most)})`;
}

function retriesThatFit(most: ProducerBudget["mostRetriesInDeadline"]): string {
  if (typeof most === "number") return `at most ${counted(most, "retry fits", "retries fit")}`;
  return most === "any" ? "any retry count fits" : "no retry count fits";
}

function attemptsTable({ attempts }: ProducerBudget): string {
  const rows = attempts.map(({ attempt, ordinaryMs, waitMs, throttledMs }) => [
    String(attempt),
    duration(ordinaryMs),
    attempt === 1 ? "" : span(waitMs),
    throttledMs ? span(throttledMs) : "",
  ]);
  return table(["Attempt", "Ends by, ordinary errors", "Wait before it, throttled", "Ends by, throttled"], rows);
}

function blockingTable({ mode, vendorFormula, realClient, withApacheBackoffMs }: ProducerBudget): string {
  const row = (label: string, time: Blocking): string[] => [label, duration(time.ordinaryMs), span(time.throttledMs)];
  const rows = [row("vendor's formula", vendorFormula)];
  if (!isDeepStrictEqual(vendorFormula, realClient)) rows.push(row("this client", realClient));
  if (withApacheBackoffMs !== null) {
    rows.push(["this client, Apache proxy's backoff", duration(realClient.ordinaryMs), duration(withApacheBackoffMs)]);
  }
  const title = mode === "sync" ? "Longest block" : "Longest until the callback";
  return table([title, "Ordinary errors", "Throttled"], rows);
}

function producerSection(producer: ProducerBudget): string {
  const { instance, name, client, mode, retries, timeoutMs, deadlineMs } = producer;
  const settings = `${client}, ${mode}, ${counted(retries, "retry", "retries")}, timeout ${duration(timeoutMs)}`;
  const notes = [`The vendor's backoff in all: ${span(producer.vendorBackoffMs)}.`];
  if (deadlineMs !== null) {
    notes.push(`Deadline ${duration(deadlineMs)}: ${retriesThatFit(producer.mostRetriesInDeadline)}.`);
  }
  return [
    printable(`Producer ${instance}/${name}: ${settings}`),
    attemptsTable(producer),
    blockingTable(producer),
    [...notes, ...producer.remarks].join("\n"),
  ].join("\n\n");
}

/** `10 s, 30 s, 1 min`, with a run of equal waits as `4 × 2 h`. */
function scheduleOf(waits: readonly number[]): string {
  const runs: { seconds: number; count: number }[] = [];
  for (const seconds of waits) {
    const last = runs.at(-1);
    if (last?.seconds === seconds) last.count++;
    else runs.push({ seconds, count: 1 });
  }
  return runs.map(({ seconds, count }) => `${count > 1 ? `${count} × ` : ""}${duration(seconds * 1000)}`).join(", ");
}

function groupRow({
  instance,
  name,
  retries,
  waitsSeconds,
  secondsUntilDeadLetter,
  deadLetterTopic,
}: GroupBudget): string[] {
  return [
    `${instance}/${name}`,
    String(retries),
    duration(secondsUntilDeadLetter * 1000),
    deadLetterTopic ?? "discarded",
    scheduleOf(waitsSeconds),
  ];
}

function instanceSection(instance: InstanceBudget): string {
  const { name, spec, peakTps, retryStormAddsTps, limitTps, limitSource, smallestFittingSpec, gaps } = instance;
  const row = (label: string, tps: Tps | null): string[] => [
    label,
    tps ? figure(tps.send) : "not known",
    tps ? figure(tps.receive) : "not known",
  ];
  const notes: string[] = [];
  if (smallestFittingSpec) {
    notes.push(`The smallest specification that fits is ${smallestFittingSpec} (unofficial catalogue).`);
  }
  if (gaps.length > 0) notes.push(`The real peak may be higher: ${joined(gaps)}.`);
  return [
    printable(`Instance ${name}: ${spec ?? "specification not known"}`),
    table(
      ["TPS", "Send", "Receive"],
      [
        row("peak", peakTps),
        row("a retry storm adds", retryStormAddsTps),
        row(`limit${limitSource ? ` (${limitSource})` : ""}`, limitTps),
      ],
    ),
    notes.join("\n") || "No specification in the unofficial catalogue fits.",
  ].join("\n\n");
}

export function formatBudget({ producers, groups, instances, unknown }: Budget): string {
  const parts = producers.map(producerSection);
  if (groups.length > 0)
    parts.push(table(["Group", "Retries", "Gives up after", "Then", "Waits"], groups.map(groupRow)));
  parts.push(...instances.map(instanceSection));
  if (unknown.length > 0)
    parts.push(printable(`No budget, since a number is not known before apply: ${joined(unknown)}.`));
  return `${parts.join("\n\n") || "The input has no RocketMQ 5.x resource."}\n`;
}
