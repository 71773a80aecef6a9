import { CommanderError } from "commander";
import { InputError } from "../model/input-error";
import { printable, TOOL } from "../report/common";
import { EXIT } from "./output";
import { createProgram } from "./program";

function fail(message: string): void {
  process.stderr.write(`${TOOL}: ${message.split("\n").map(printable).join("\n")}\n`);
  process.exitCode = EXIT.couldNotCheck;
}

// A reader that has seen enough, such as `head`, closes the pipe. The verdict stands.
process.stdout.on(
  "error",
  ({ code }: NodeJS.ErrnoException) => code === "EPIPE" || fail(`standard output: the system answered ${code}`),
);
process.stderr.on("error", () => undefined);

try {
  createProgram((code) => (process.exitCode = code)).parse();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? EXIT.clean : EXIT.couldNotCheck;
  else if (error instanceof InputError) fail(error.message);
  else
    fail(
      `an internal fault stopped the check; please report it: ${process.env.ROCKETMQ_IAC_DEBUG ? (error as Error).stack : String(error)}`,
    );
}
