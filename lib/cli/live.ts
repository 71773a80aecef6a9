import { Option } from "commander";
import type { LiveOptions, Progress } from "../live/options";
import { counted, figure } from "../support/words";

export function liveOption(): Option {
  return new Option("--live", "also ask the service: groups made elsewhere, real subscriptions and unread messages");
}

/** One line that counts up, and is gone at the end. A log file gets none. */
export function showProgress({ label, done, total }: Progress): void {
  const terminal = process.stderr;
  if (!terminal.isTTY) return;
  terminal.cursorTo(0);
  if (done < total) terminal.write(`Reading ${label}: ${figure(done)} of ${counted(total, "group")}`);
  terminal.clearLine(1);
}

export function withProgress<Flags extends object>(flags: Flags): Flags & LiveOptions {
  return { ...flags, calls: { onProgress: showProgress } };
}
