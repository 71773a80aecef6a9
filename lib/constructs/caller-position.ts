/* eslint-disable @typescript-eslint/unbound-method -- `prepareStackTrace` is swapped and put back, never called */
import path from "node:path";
import { fileURLToPath } from "node:url";
import type { Position } from "../model/finding";

/** Most calls come straight from the user, or through one `add…` method, and each further frame costs time. */
const DEPTHS = [2, 16];
const FRAME = /^\s*at (?:async )?(?:.*? \()?(.+):(\d+):(\d+)\)?$/;

const positions = new Map<string, Position | undefined>();

function trace(limit: number, prepare: typeof Error.prepareStackTrace, below: object): unknown {
  const { stackTraceLimit, prepareStackTrace } = Error;
  const holder: { stack?: unknown } = {};
  try {
    Error.stackTraceLimit = limit;
    Error.prepareStackTrace = prepare;
    Error.captureStackTrace(holder, below as () => void);
    return holder.stack;
  } finally {
    Error.stackTraceLimit = stackTraceLimit;
    Error.prepareStackTrace = prepareStackTrace;
  }
}

function isUserCode(frame: NodeJS.CallSite): boolean {
  const file = frame.getFileName();
  if (!file || file.startsWith(__dirname + path.sep)) return false;
  return !/^node:|[/\\]node_modules[/\\]/.test(file);
}

function positionIn(formatted: unknown, index: number): Position | undefined {
  const [, file, line, column] = FRAME.exec(String(formatted).split("\n")[index + 1] ?? "") ?? [];
  if (file === undefined) return undefined;
  return { file: file.startsWith("file:") ? fileURLToPath(file) : file, line: Number(line), column: Number(column) };
}

/**
 * The nearest line of the user's own code on the stack, below the running function that is given. Only a formatted
 * trace goes through source maps, and that is slow, so each line is formatted once however often it runs.
 */
export function callerPosition(below: object = callerPosition): Position | undefined {
  for (const depth of DEPTHS) {
    const frames = trace(depth, (_, rawFrames) => rawFrames, below) as NodeJS.CallSite[];
    const index = frames.findIndex(isUserCode);
    if (index < 0) continue;
    const key = `${frames[index]?.getPosition()} ${frames[index]?.getFileName()}`;
    if (!positions.has(key)) positions.set(key, positionIn(trace(index + 1, Error.prepareStackTrace, below), index));
    return positions.get(key);
  }
  return undefined;
}
