import { spawnSync } from "node:child_process";
import { InputError } from "../support/input-error";
import { LIMITS } from "./limits";

/** Git sets these for a hook. They would make it take any folder that we run it in for the top of the repository. */
const SET_FOR_HOOKS = ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_PREFIX"];

export interface GitOptions {
  readonly input?: string;
  readonly env?: Readonly<Record<string, string>>;
}

/** What Git printed, or undefined when it failed. Its own messages are not passed on, since a URL may hold a token. */
export function git(folder: string, args: readonly string[], options: GitOptions = {}): Buffer | undefined {
  const inherited = Object.entries(process.env).filter(([name]) => !SET_FOR_HOOKS.includes(name));
  const { status, stdout, error } = spawnSync("git", ["-C", folder, ...args], {
    input: options.input ?? "",
    env: { ...Object.fromEntries(inherited), GIT_OPTIONAL_LOCKS: "0", ...options.env },
    maxBuffer: LIMITS.fileBytes,
  });
  if (error && "code" in error && error.code === "ENOENT") throw new InputError("git", "it is not installed");
  return status === 0 ? stdout : undefined;
}

/** One line that Git printed. */
export function gitLine(folder: string, args: readonly string[]): string | undefined {
  return git(folder, args)
    ?.toString()
    .replace(/\r?\n$/, "");
}

/** The fields that Git printed under `-z`. */
export function gitFields(folder: string, args: readonly string[]): string[] | undefined {
  return git(folder, args)?.toString().split("\0").slice(0, -1);
}

/** The contents of many objects, from one process. Those that Git does not have are left out. */
export function gitObjects(folder: string, ids: readonly string[], env?: GitOptions["env"]): Map<string, Buffer> {
  const output = git(folder, ["cat-file", "--batch"], { input: ids.map((id) => `${id}\n`).join(""), env });
  const objects = new Map<string, Buffer>();
  let offset = 0;
  while (output && offset < output.length) {
    const start = output.indexOf("\n", offset) + 1;
    // Each object is "ID TYPE SIZE\nCONTENT\n", or "ID missing\n".
    const [id = "", , size] = output.toString("latin1", offset, start - 1).split(" ");
    if (size !== undefined) objects.set(id, output.subarray(start, start + Number(size)));
    offset = size === undefined ? start : start + Number(size) + 1;
  }
  return objects;
}
