import { spawnSync } from "node:child_process";
import path from "node:path";
import { InputError } from "../../support/input-error";
import { isRecord, own, stringOf, type Values, isScalar } from "../../model/values";
import { disk, readText } from "../../io/files";
import type { ConfigurationInput, StateInput } from "../input";
import { parseJson } from "../../io/json";
import { LIMITS } from "../../io/limits";
import { stateInput } from "../load";
import type { Pull, Pulled } from "./pull-states";

export interface StackFolder {
  readonly input: ConfigurationInput;
  readonly folder: string;
}

/** With neither, nothing is deployed yet. */
export interface Baseline {
  readonly state?: StateInput;
  readonly unreadable?: string;
}

interface Backend {
  readonly type: string;
  readonly settings: Values;
}

/** Settings that say where a state is. A new password, for one, does not make it another backend. */
const LOCATING = /^(path|workspace_dir|address|bucket|prefix|key|container_name|schema_name|organization|hostname)$/;

function textIfPresent(file: string): string {
  return disk.kindOf(file) === "file" ? readText(disk, file).trim() : "";
}

function dataFolderOf(folder: string): string {
  return path.resolve(folder, process.env.TF_DATA_DIR || ".terraform");
}

function workspaceOf(folder: string): string {
  return process.env.TF_WORKSPACE || textIfPresent(path.join(dataFolderOf(folder), "environment")) || "default";
}

/** A backend that has just been changed is empty until the state is migrated, and would pass for a first deploy. */
function hasMoved(folder: string, { type, settings }: Backend): boolean {
  const file = path.join(dataFolderOf(folder), "terraform.tfstate");
  const text = textIfPresent(file);
  const last = text && own(parseJson(disk.label(file), text)[0], "backend");
  if (!isRecord(last)) return false;
  const differs = ([key, value]: [string, unknown]): boolean =>
    LOCATING.test(key) && isScalar(value) && value !== own(last.config, key);
  return last.type !== type || Object.entries(settings).some(differs);
}

function baselineOf(label: string, text: string): Baseline {
  if (text.trim() === "") return {};
  const [state] = parseJson(label, text);
  if (!isRecord(state) || typeof state.version !== "number") throw new InputError(label, "it is not a state");
  return { state: stateInput(label, state) };
}

function localBaseline(folder: string, settings: Values): Baseline {
  const workspace = workspaceOf(folder);
  const file =
    workspace === "default"
      ? path.resolve(folder, stringOf(settings.path) ?? "terraform.tfstate")
      : path.resolve(folder, stringOf(settings.workspace_dir) ?? "terraform.tfstate.d", workspace, "terraform.tfstate");
  return baselineOf(disk.label(file), disk.kindOf(file) ? readText(disk, file) : "");
}

function pullAll(pulls: readonly Pull[]): Pulled[] {
  if (pulls.length === 0) return [];
  const { status, stdout } = spawnSync(process.execPath, [require.resolve("#dist/pull-states")], {
    input: JSON.stringify(pulls),
    encoding: "utf8",
    maxBuffer: LIMITS.fileBytes,
  });
  return status === 0
    ? (JSON.parse(stdout) as Pulled[])
    : pulls.map(() => ({ failure: "the states could not be pulled" }));
}

function orUnreadable<T>(read: () => T): T | Baseline {
  try {
    return read();
  } catch (error) {
    if (error instanceof InputError) return { unreadable: error.message };
    throw error;
  }
}

function locate({ input, folder }: StackFolder): Baseline | Pull {
  const backend = input.configuration.backend ?? { type: "local", settings: {} };
  const { type, settings } = backend;
  if (hasMoved(folder, backend))
    return { unreadable: "the stack was last initialised with another backend; migrate its state first" };
  if (type === "local") return localBaseline(folder, settings);
  return {
    block: type === "cloud" ? { cloud: settings } : { backend: { [type]: settings } },
    workspace: workspaceOf(folder),
  };
}

/** What each synthesized stack's backend says is deployed. */
export function baselinesOf(stacks: readonly StackFolder[]): Baseline[] {
  const located = stacks.map((stack) => orUnreadable(() => locate(stack)));
  const pulled = pullAll(located.filter((each) => "block" in each)).values();
  return located.map((each) => {
    if (!("block" in each)) return each;
    const result = pulled.next().value as Pulled;
    return "failure" in result
      ? { unreadable: result.failure }
      : orUnreadable(() => baselineOf("the pulled state", result.state));
  });
}
