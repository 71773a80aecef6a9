import { spawn, spawnSync, type ChildProcess } from "node:child_process";
import { InputError } from "../support/input-error";
import { STOP_SIGNALS } from "./interrupts";

export interface ProcessOptions {
  readonly cwd: string;
  readonly env?: NodeJS.ProcessEnv;
  /** Shows the output as it comes. Standard output is then not collected. */
  readonly showsOutput?: boolean;
}

export interface ProcessResult {
  /** Null when a signal ended the process. */
  readonly status: number | null;
  readonly stdout: string;
  readonly stderr: string;
}

/** The user, or the system, has asked this process to stop. */
export class Interrupted extends Error {}

/** On Windows, Ctrl-C reaches every process of the console, and there is no signal to pass on. */
const HAS_PROCESS_GROUPS = process.platform !== "win32";

/** Runs a command line in the shell and gives its exit code. All that it prints goes to standard error. */
export function runInShell(command: string, { cwd, env }: ProcessOptions): number | null {
  return spawnSync(command, { cwd, env, shell: true, stdio: ["ignore", 2, 2] }).status;
}

/**
 * Runs programs that must be left to stop by themselves. Terraform saves its state after one interrupt, but not after
 * two. So each program is in a process group of its own, which the terminal does not reach, and gets only the first.
 */
export class ChildProcesses {
  private running: ChildProcess | undefined;
  private readonly interrupts = new AbortController();
  /** For other work that waits, and must end at an interrupt. */
  readonly signal: AbortSignal = this.interrupts.signal;

  /** The listener is told of each interrupt that has to wait for a program, with that program's process id. */
  constructor(private readonly onWaiting: (pid: number) => void) {}

  /** Until the work is done, an interrupt does not end this process, but makes `run` throw `Interrupted`. */
  async catchingInterrupts<T>(work: () => Promise<T>): Promise<T> {
    const listener = (): void => this.interrupt();
    for (const signal of STOP_SIGNALS) process.on(signal, listener);
    try {
      return await work();
    } finally {
      for (const signal of STOP_SIGNALS) process.off(signal, listener);
    }
  }

  throwIfInterrupted(): void {
    if (this.signal.aborted) throw new Interrupted();
  }

  /** A program that finishes its work in spite of an interrupt still gives its result. */
  async run(program: string, args: readonly string[], options: ProcessOptions): Promise<ProcessResult> {
    this.throwIfInterrupted();
    const { cwd, env, showsOutput } = options;
    const stdout = showsOutput ? "inherit" : "pipe";
    const child = spawn(program, args, { cwd, env, detached: HAS_PROCESS_GROUPS, stdio: ["ignore", stdout, "pipe"] });
    this.running = child;
    const output = { stdout: "", stderr: "" };
    child.stdout?.setEncoding("utf8").on("data", (text: string) => (output.stdout += text));
    child.stderr?.setEncoding("utf8").on("data", (text: string) => (output.stderr += text));
    if (showsOutput) child.stderr?.pipe(process.stderr);
    const status = await new Promise<number | null>((resolve, reject) => {
      child.once("close", resolve);
      child.once("error", ({ code }: NodeJS.ErrnoException) =>
        reject(new InputError(program, `it could not be started (${code}); install it, or check PATH`)),
      );
    }).finally(() => (this.running = undefined));
    if (status !== 0) this.throwIfInterrupted();
    return { status, ...output };
  }

  private interrupt(): void {
    const isFirst = !this.signal.aborted;
    this.interrupts.abort();
    const { pid, exitCode, signalCode } = this.running ?? {};
    if (pid === undefined || exitCode !== null || signalCode !== null) return;
    if (isFirst && HAS_PROCESS_GROUPS) process.kill(-pid, "SIGINT");
    this.onWaiting(pid);
  }
}
