#!/usr/bin/env node
import { CommanderError } from "commander";
import { fileError, onRead } from "../io/files";
import { printable, TOOL } from "../report/common";
import { InputError } from "../support/input-error";
import { noteInput } from "./inputs-read";
import { EXIT } from "./output";
import { runProgram } from "./program";
import { print } from "./streams";

function messageOf(error: unknown): string {
  if (error instanceof InputError) return error.message;
  const detail = process.env.ROCKETMQ_IAC_DEBUG ? (error as Error).stack : String(error);
  return `an internal error stopped the command; please report it: ${detail}`;
}

function exitCodeOf(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.clean : EXIT.couldNotCheck;
  print("stderr", `${TOOL}: ${messageOf(error).split("\n").map(printable).join("\n")}\n`);
  return EXIT.couldNotCheck;
}

function onOutputError(error: NodeJS.ErrnoException): void {
  // A reader that has seen enough, such as `head`, closes the pipe. That does not change the result.
  if (error.code !== "EPIPE") process.exitCode = exitCodeOf(fileError("standard output", error));
}

process.stdout.on("error", onOutputError);
// There is nowhere left to report this error, and the exit code still tells the result.
process.stderr.on("error", () => undefined);
onRead(noteInput);
void runProgram(process.argv.slice(2))
  .catch(exitCodeOf)
  .then((code) => (process.exitCode ??= code));
