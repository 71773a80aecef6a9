import { fstatSync, writeSync } from "node:fs";
import { onFile, whenReady } from "../io/files";

const DESCRIPTORS = { stdout: 1, stderr: 2 } as const;

type Stream = keyof typeof DESCRIPTORS;

/** `process.stdout` takes as long to set up as a small check, so only a terminal, which needs it, gets it. */
function terminalOf(stream: Stream): NodeJS.WriteStream | undefined {
  return fstatSync(DESCRIPTORS[stream]).isCharacterDevice() && process[stream].isTTY ? process[stream] : undefined;
}

export function hasColors(): boolean {
  return terminalOf("stdout")?.hasColors() ?? false;
}

function writeAll(stream: Stream, bytes: Buffer): void {
  try {
    for (let done = 0; done < bytes.length;) done += whenReady(() => writeSync(DESCRIPTORS[stream], bytes, done));
  } catch (error) {
    // A reader that has seen enough, such as `head`, closes the pipe. The verdict stands.
    if (stream === "stdout" && (error as NodeJS.ErrnoException).code !== "EPIPE") throw error;
  }
}

/** It returns when all is written, so the process may exit at once. */
export function print(stream: Stream, text: string): void {
  const terminal = terminalOf(stream);
  if (terminal) terminal.write(text);
  else onFile("standard output", () => writeAll(stream, Buffer.from(text)));
}
