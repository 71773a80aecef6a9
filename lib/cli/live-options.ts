import { InvalidArgumentError, Option } from "commander";
import type { StringValue } from "ms";
import type { ServiceCheckOptions } from "../deploy/service-check";
import type { Progress } from "../live/options";
import { InputError } from "../support/input-error";
import { ms } from "../support/libraries";
import { counted, figure } from "../support/words";

export interface WaitFlags {
  readonly live?: boolean;
  /** In milliseconds. */
  readonly wait?: number;
}

export function liveOption(): Option {
  return new Option("--live", "also ask the service for all groups, their subscriptions and unread messages");
}

function parseDuration(text: string): number {
  // A number with no unit would be taken for milliseconds.
  const milliseconds = /[a-z]$/i.test(text) ? (ms()(text as StringValue) as number | undefined) : undefined;
  if (milliseconds === undefined || milliseconds < 0) throw new InvalidArgumentError("Write it like 90s, 30m or 2h.");
  return milliseconds;
}

export function waitOption(): Option {
  const description = "with --live, wait this long for a topic's readers to finish, such as 30m";
  return new Option("--wait <duration>", description).argParser(parseDuration);
}

export function serviceCheckOptions({ live, wait }: WaitFlags): ServiceCheckOptions | undefined {
  if (live) return { waitMs: wait ?? 0, calls: { onProgress: showProgress } };
  if (wait !== undefined) throw new InputError("--wait", "only the service can count unread messages; add --live");
  return undefined;
}

/** One line that counts up, and is gone at the end. A log file gets none. */
export function showProgress({ label, done, total }: Progress): void {
  const terminal = process.stderr;
  if (!terminal.isTTY) return;
  terminal.cursorTo(0);
  if (done < total) terminal.write(`Reading ${label}: ${figure(done)} of ${counted(total, "group")}`);
  terminal.clearLine(1);
}
