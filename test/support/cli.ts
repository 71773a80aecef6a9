import { spawnSync, type SpawnSyncOptions } from "node:child_process";
import path from "node:path";
import { ROOT } from "./files";

export const CLI = path.join(ROOT, "dist/cli.js");

/** What a CI system or a terminal sets must not change what the tests see. */
const cleanEnvironment = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) =>
      !/^(GITHUB_|CI_PROJECT|TF_|CDKTF_|ROCKETMQ_IAC_|FORCE_COLOR|NO_COLOR|GIT_(?!SSL)|npm_(?!config_registry))/.test(
        name,
      ),
  ),
);

export function run(command: string, args: string[], { env, ...options }: SpawnSyncOptions = {}) {
  const { status, stdout, stderr } = spawnSync(command, args, {
    maxBuffer: 2 ** 28,
    ...options,
    env: { ...cleanEnvironment, ...env },
  });
  return { status, stdout: String(stdout), stderr: String(stderr) };
}

/** Runs the built command. */
export function cli(args: string[], options?: SpawnSyncOptions) {
  return run(process.execPath, [CLI, ...args], options);
}

/** Runs a program that must succeed, and gives what it printed. */
export function succeed(command: string, args: string[], options?: SpawnSyncOptions) {
  const { status, stdout, stderr } = run(command, args, options);
  if (status !== 0) throw new Error(`${command} ${args.join(" ")} exited with ${status}:\n${stdout}\n${stderr}`);
  return stdout;
}

export function git(cwd: string, ...args: string[]) {
  return succeed(
    "git",
    ["-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false", ...args],
    { cwd },
  ).trim();
}

export function commitAll(cwd: string) {
  git(cwd, "init", "--quiet", "--initial-branch=main");
  git(cwd, "add", "--all");
  git(cwd, "commit", "--quiet", "--allow-empty", "--message=change");
  return git(cwd, "rev-parse", "HEAD");
}
