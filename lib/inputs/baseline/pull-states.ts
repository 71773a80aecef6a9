// A program of its own: synthesis is synchronous, and a backend may take seconds, so states are pulled in parallel.
// It reads a list of `EngineQuestion` on standard input and writes a list of `EngineAnswer`. No state goes to the disk.
import { text } from "node:stream/consumers";
import pLimit from "p-limit";
import { STOP_SIGNALS } from "../../io/interrupts";
import { askEngine } from "./ask-engine";
import type { EngineAnswer, EngineQuestion } from "./engine-question";

const MOST_AT_ONCE = 8;

async function main(): Promise<void> {
  const questions = JSON.parse(await text(process.stdin)) as EngineQuestion[];
  // The scratch folders hold credentials. An interrupt only ends the engines, so that each folder is still deleted.
  const interrupt = new AbortController();
  for (const signal of STOP_SIGNALS) process.on(signal, () => interrupt.abort());
  const limit = pLimit(MOST_AT_ONCE);
  const failed = ({ message }: Error): EngineAnswer => ({
    failure: `no temporary folder could be written (${message})`,
  });
  const answers = await Promise.all(questions.map((each) => limit(askEngine, each, interrupt.signal).catch(failed)));
  if (interrupt.signal.aborted) process.exitCode = 1;
  else process.stdout.write(JSON.stringify(answers));
}

void main();
