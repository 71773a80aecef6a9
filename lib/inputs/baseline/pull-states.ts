// A program of its own: synthesis is synchronous, and a dead backend takes seconds, so states are pulled side by side.
// It reads a list of `Pull` on standard input and writes a list of `Pulled`. No state is written to disk.
import { execFile } from "node:child_process";
import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { text } from "node:stream/consumers";
import { LIMITS } from "../../io/limits";

export interface Pull {
  /** The `terraform` block, with nothing in it but the backend. */
  readonly block: object;
  readonly workspace: string;
}

export type Pulled = { readonly state: string } | { readonly failure: string };

const TIMEOUT_MS = 60_000;
const SIDE_BY_SIDE = 8;
const BINARY = process.env.TERRAFORM_BINARY_NAME || "terraform";

/** Terraform's headline alone: what follows it may quote a URL with credentials, or the backend's settings. */
function headlineOf(stderr: string): string {
  const line = /^(?:Error|Failed)\b.*/m.exec(stderr)?.[0] ?? "it gave no reason";
  return line
    .replace(/^Error: /, "")
    .replace(/\S*:\/\/.*|".*/, "…")
    .slice(0, 200);
}

function terraform(args: readonly string[], cwd: string, workspace: string): Promise<Pulled> {
  const env = { ...process.env, TF_DATA_DIR: path.join(cwd, "data"), TF_LOG: "", CHECKPOINT_DISABLE: "1" };
  const options = { cwd, timeout: TIMEOUT_MS, killSignal: "SIGKILL" as const, maxBuffer: LIMITS.fileBytes };
  return new Promise((resolve) => {
    const child = execFile(
      BINARY,
      args,
      { ...options, env: workspace === "default" ? env : { ...env, TF_WORKSPACE: workspace } },
      (error, stdout, stderr) => {
        if (!error) resolve({ state: stdout });
        else if (error.code === "ENOENT") resolve({ failure: `${BINARY} is not installed` });
        else
          resolve({
            failure: error.killed ? `the backend did not answer within ${TIMEOUT_MS / 1000} s` : headlineOf(stderr),
          });
      },
    );
    child.stdin?.end();
  });
}

async function pull({ block, workspace }: Pull): Promise<Pulled> {
  const scratch = await mkdtemp(path.join(tmpdir(), "rocketmq-iac-"));
  try {
    const noPlugins = path.join(scratch, "plugins");
    await mkdir(noPlugins);
    await writeFile(path.join(scratch, "backend.tf.json"), JSON.stringify({ terraform: block }), { mode: 0o600 });
    // With no plugins, `init` fails on the providers that the state names, but only after it has set up the backend.
    const init = await terraform(["init", "-input=false", "-no-color", `-plugin-dir=${noPlugins}`], scratch, workspace);
    if ("failure" in init && !/provider/i.test(init.failure)) return init;
    return await terraform(["state", "pull", "-no-color"], scratch, workspace);
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}

async function main(): Promise<void> {
  const queue = (JSON.parse(await text(process.stdin)) as Pull[]).entries();
  const results: Pulled[] = [];
  const work = async (): Promise<void> => {
    for (const [index, next] of queue) results[index] = await pull(next);
  };
  await Promise.all(Array.from({ length: SIDE_BY_SIDE }, work));
  process.stdout.write(JSON.stringify(results));
}

void main();
