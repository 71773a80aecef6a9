import { execFile, spawnSync } from "node:child_process";
import { LIMITS } from "./limits";

export interface CaptureOptions {
  readonly cwd: string;
  readonly env: NodeJS.ProcessEnv;
  readonly timeoutMs: number;
  /** Kills the program, which is then still waited for. */
  readonly signal: AbortSignal;
}

export interface Captured {
  readonly outcome: "succeeded" | "failed" | "killed" | "not installed";
  readonly stdout: string;
  readonly stderr: string;
}

/** Runs a program that only reads, so it can be killed at any time, and collects what it prints. */
export function capture(program: string, args: readonly string[], options: CaptureOptions): Promise<Captured> {
  const { cwd, env, timeoutMs, signal } = options;
  if (signal.aborted) return Promise.resolve({ outcome: "killed", stdout: "", stderr: "" });
  return new Promise((resolve) => {
    const limits = { timeout: timeoutMs, killSignal: "SIGKILL", maxBuffer: LIMITS.fileBytes } as const;
    const kill = (): void => void child.kill("SIGKILL");
    const child = execFile(program, args, { cwd, env, ...limits }, (error, stdout, stderr) => {
      signal.removeEventListener("abort", kill);
      if (!error) resolve({ outcome: "succeeded", stdout, stderr });
      else if (error.code === "ENOENT") resolve({ outcome: "not installed", stdout, stderr });
      else resolve({ outcome: error.killed ? "killed" : "failed", stdout, stderr });
    });
    signal.addEventListener("abort", kill);
    child.stdin?.end();
  });
}

/** Sends JSON to a script of ours and waits for the JSON that it prints. Undefined when it fails. */
export function askScript(file: string, question: unknown): unknown {
  const input = JSON.stringify(question);
  const options = { input, env: process.env, encoding: "utf8", maxBuffer: LIMITS.fileBytes } as const;
  const { status, stdout } = spawnSync(process.execPath, [file], options);
  return status === 0 ? JSON.parse(stdout) : undefined;
}
