import { mkdir, readFile, rm, writeFile } from "node:fs/promises";
import path from "node:path";
import { capture } from "../../io/capture";
import { createTemporaryFolder } from "../../io/temporary-folder";
import { missingWorkspace, type EngineAnswer, type EngineQuestion } from "./engine-question";
import { DEFAULT_WORKSPACE } from "./init-settings";

const TIMEOUT_MS = 60_000;
const CHANGED_BACKEND = /Backend (configuration changed|initialization required)/;
/** `init` stops at these, but only after it has set up the backend: we give it no plugins and no workspace. */
const HARMLESS_IN_INIT = /provider|plugin|select(ed)? .*workspace|no existing workspaces/i;

type Run = (args: readonly string[], env?: NodeJS.ProcessEnv) => Promise<EngineAnswer>;

/** Terraform's headline alone: what follows it may quote a URL with credentials, or the backend's settings. */
function reasonIn(stderr: string): string {
  if (CHANGED_BACKEND.test(stderr))
    return "its backend has changed since the last init; run init with -migrate-state or -reconfigure first";
  const line = /^(?:Error|Failed)\b.*/m.exec(stderr)?.[0] ?? "it gave no reason";
  return line
    .replace(/^Error: /, "")
    .replace(/\S*:\/\/.*|".*/, "…")
    .slice(0, 200);
}

function runnerIn(scratch: string, engine: string, signal: AbortSignal): Run {
  const inherited = Object.entries(process.env).filter(([name]) => !/^TF_(CLI_ARGS|WORKSPACE|LOG)/.test(name));
  const base = { ...Object.fromEntries(inherited), TF_DATA_DIR: path.join(scratch, "data"), CHECKPOINT_DISABLE: "1" };
  return async (args, env) => {
    const options = { cwd: scratch, env: { ...base, ...env }, timeoutMs: TIMEOUT_MS, signal };
    const { outcome, stdout, stderr } = await capture(engine, [...args, "-no-color"], options);
    if (outcome === "succeeded") return { text: stdout };
    if (outcome === "not installed") return { failure: `${engine} is not installed` };
    return {
      failure: outcome === "killed" ? `the backend did not answer within ${TIMEOUT_MS / 1000} s` : reasonIn(stderr),
    };
  };
}

/** Most backends create a workspace as soon as it is opened, so it is looked for first. */
async function pullState(run: Run, workspace: string): Promise<EngineAnswer> {
  if (workspace === DEFAULT_WORKSPACE) return run(["state", "pull"]);
  const list = await run(["workspace", "list"]);
  if ("failure" in list) return list;
  const exists = list.text.split("\n").some((line) => line.replace(/^\*/, "").trim() === workspace);
  return exists ? run(["state", "pull"], { TF_WORKSPACE: workspace }) : { failure: missingWorkspace(workspace) };
}

async function askIn(scratch: string, question: EngineQuestion, signal: AbortSignal): Promise<EngineAnswer> {
  const recordOfInit = path.join(scratch, "data", "terraform.tfstate");
  const noPlugins = path.join(scratch, "plugins");
  await Promise.all([mkdir(noPlugins), mkdir(path.dirname(recordOfInit))]);
  await writeFile(path.join(scratch, "backend.tf.json"), JSON.stringify(question.document));
  if (question.lastInit !== undefined) await writeFile(recordOfInit, question.lastInit);

  const run = runnerIn(scratch, question.engine, signal);
  const init = await run(["init", "-input=false", `-plugin-dir=${noPlugins}`], {
    TF_CLI_ARGS_init: question.backendConfig,
  });
  if ("failure" in init && !HARMLESS_IN_INIT.test(init.failure)) return init;
  const settings = await readFile(recordOfInit, "utf8").catch(() => undefined);
  if (settings === undefined && "failure" in init) return init;
  return question.wants === "settings" ? { text: settings ?? "{}" } : pullState(run, question.workspace);
}

/**
 * Runs `init` in a private copy of the stack's backend block and data folder. So the engine itself decides which
 * settings hold and whether the backend has changed, and nothing in the stack's folder is touched.
 */
export async function askEngine(question: EngineQuestion, signal: AbortSignal): Promise<EngineAnswer> {
  const scratch = createTemporaryFolder();
  try {
    return await askIn(scratch, question, signal);
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}
