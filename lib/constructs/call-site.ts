import path from "node:path";
import { fileURLToPath } from "node:url";
import type { Position } from "../model/finding";

const DEEPEST_FRAME = 12;
const FRAME = /^\s*at (?:async )?(?:.*? \()?(.+):(\d+):(\d+)\)?$/;

const positions = new Map<string, Position | undefined>();

function trace(limit: number, prepare: typeof Error.prepareStackTrace, below: (...args: never[]) => unknown): unknown {
  // eslint-disable-next-line @typescript-eslint/unbound-method -- it is only put back
  const { stackTraceLimit, prepareStackTrace } = Error;
  const holder: { stack?: unknown } = {};
  try {
    [Error.stackTraceLimit, Error.prepareStackTrace] = [limit, prepare];
    Error.captureStackTrace(holder, below);
    return holder.stack;
  } finally {
    [Error.stackTraceLimit, Error.prepareStackTrace] = [stackTraceLimit, prepareStackTrace];
  }
}

function isUsers(frame: NodeJS.CallSite): boolean {
  const file = frame.getFileName();
  return Boolean(file) && !file?.startsWith(__dirname + path.sep) && !/^node:|[/\\]node_modules[/\\]/.test(file ?? "");
}

function positionIn(formatted: unknown, index: number): Position | undefined {
  const [, file, line, column] = FRAME.exec(String(formatted).split("\n")[index + 1] ?? "") ?? [];
  if (file === undefined) return undefined;
  return { file: file.startsWith("file:") ? fileURLToPath(file) : file, line: Number(line), column: Number(column) };
}

/**
 * The nearest line of the user's own code on the stack. Only a formatted trace goes through source maps, and that is
 * slow, so each line is formatted once however often it runs.
 */
export function callSite(): Position | undefined {
  const frames = trace(DEEPEST_FRAME, (_, sites) => sites, callSite) as NodeJS.CallSite[];
  const index = frames.findIndex(isUsers);
  const key = `${frames[index]?.getFileName()}:${frames[index]?.getPosition()}`;
  // eslint-disable-next-line @typescript-eslint/unbound-method -- it is only passed on
  if (!positions.has(key))
    positions.set(key, index < 0 ? undefined : positionIn(trace(index + 1, Error.prepareStackTrace, callSite), index));
  return positions.get(key);
}
