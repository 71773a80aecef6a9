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

function deadlineLine({ deadlineMs, mostRetriesInDeadline: most }: ProducerBudget): string[] {
  if (deadlineMs === null) return [];
  const fits =
    typeof most === "number"
      ? `at most ${counted(most, "retry fits", "retries fit")}`
      : most === "any"
        ? "any retry count fits"
        : "no retry count fits";
  return [`Deadline ${duration(deadlineMs)}: ${fits}.`];
}

function producerSection(producer: ProducerBudget): string {
  const { instance, name, client, mode, retries, timeoutMs, vendorFormula, realClient, withApacheBackoffMs } = producer;
  const worst = (label: string, { ordinaryMs, throttledMs }: Blocking): string[] => [
    label,
    duration(ordinaryMs),
    span(throttledMs),
  ];
  const differs = JSON.stringify(vendorFormula) !== JSON.stringify(realClient);
  return [
    printable(
      `Producer ${instance}/${name}: ${client}, ${mode}, ${counted(retries, "retry", "retries")}, timeout ${duration(timeoutMs)}`,
    ),
    table(
      ["Attempt", "Ends by, ordinary errors", "Wait before it, throttled", "Ends by, throttled"],
      producer.attempts.map(({ attempt, ordinaryMs, waitMs, throttledMs }) => [
        String(attempt),
        duration(ordinaryMs),
        attempt === 1 ? "" : span(waitMs),
        throttledMs ? span(throttledMs) : "",
      ]),
    ),
    table(
      [mode === "sync" ? "Longest block" : "Longest until the callback", "Ordinary errors", "Throttled"],
      [
        worst("vendor's formula", vendorFormula),
        ...(differs ? [worst("this client", realClient)] : []),
        ...(withApacheBackoffMs === null
          ? []
          : [["this client, Apache proxy's backoff", duration(realClient.ordinaryMs), duration(withApacheBackoffMs)]]),
      ],
    ),
    [
      `The vendor's backoff in all: ${span(producer.vendorBackoffMs)}.`,
      ...deadlineLine(producer),
      ...producer.remarks,
    ].join("\n"),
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
  const notes = [
    smallestFittingSpec && `The smallest specification that fits is ${smallestFittingSpec} (unofficial catalogue).`,
    gaps.length > 0 && `The real peak may be higher: ${joined(gaps)}.`,
  ];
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
    notes.filter(Boolean).join("\n") || "No specification in the unofficial catalogue fits.",
  ].join("\n\n");
}

export function formatBudget({ producers, groups, instances, unknown }: Budget): string {
  const parts = [
    ...producers.map(producerSection),
    groups.length > 0 && table(["Group", "Retries", "Gives up after", "Then", "Waits"], groups.map(groupRow)),
    ...instances.map(instanceSection),
    unknown.length > 0 && printable(`No budget, since a number is not known before apply: ${joined(unknown)}.`),
  ];
  return `${parts.filter(Boolean).join("\n\n") || "The input has no RocketMQ 5.x resource."}\n`;
}
