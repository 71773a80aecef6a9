import { CommanderError } from "commander";
import { InputError } from "../support/input-error";
import { onRead } from "../io/files";
import { printable, TOOL } from "../report/common";
import { noteInput } from "./inputs-read";
import { delayOptimizer } from "./optimizer";
import { EXIT } from "./output";
import { runProgram } from "./program";
import { print } from "./streams";

function messageOf(error: unknown): string {
  if (error instanceof InputError) return error.message;
  const detail = process.env.ROCKETMQ_IAC_DEBUG ? (error as Error).stack : String(error);
  return `an internal fault stopped the check; please report it: ${detail}`;
}

/** Runs the command, and gives its exit code. */
export function main(args: readonly string[]): number {
  onRead((file, bytes) => {
    noteInput(file);
    delayOptimizer(bytes);
  });
  try {
    return runProgram(args);
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.clean : EXIT.couldNotCheck;
    print("stderr", `${TOOL}: ${messageOf(error).split("\n").map(printable).join("\n")}\n`);
    return EXIT.couldNotCheck;
  }
}
