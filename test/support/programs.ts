import { spawnSync } from "node:child_process";

/** `describe`, for tests that need other programs: skipped with a word where one is missing, but never in CI. */
export function describeWith(programs: string[], name: string, body: () => void) {
  const missing = programs.filter((program) => spawnSync("sh", ["-c", `command -v ${program}`]).status !== 0);
  if (missing.length === 0) return describe(name, body);
  const reason = `needs ${missing.join(" and ")} on PATH (see CONTRIBUTING.md)`;
  if (process.env.CI) {
    return test(name, () => {
      throw new Error(reason);
    });
  }
  process.stderr.write(`Skipping "${name}": it ${reason}\n`);
  return describe.skip(`${name} (skipped: ${reason})`, body);
}
