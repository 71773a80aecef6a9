import path from "node:path";
import { askScript } from "../../io/capture";
import { engineName } from "../../io/engine-name";
import { disk } from "../../io/files";
import { parseJson } from "../../io/json";
import { isRecord, own, recordOf, stringOf, type Values } from "../../model/values";
import { InputError } from "../../support/input-error";
import type { Backend } from "../../terraform/config/backend";
import { bodiesOf } from "../../terraform/config/json-document";
import type { ConfigurationInput, StateInput } from "../input";
import { stateInput } from "../load";
import { missingWorkspace, type EngineAnswer, type EngineQuestion } from "./engine-question";
import { DEFAULT_WORKSPACE, initSettingsOf, textIfAny } from "./init-settings";

export interface StackFolder {
  readonly input: ConfigurationInput;
  readonly folder: string;
}

/** With no state and no reason why it is unreadable, nothing is deployed yet. */
export interface Baseline {
  readonly state?: StateInput;
  readonly unreadable?: string;
}

/** A baseline that needs an answer from the engine first. */
interface Pending {
  readonly question: EngineQuestion;
  readonly next: (answer: string) => Baseline | Pending;
}

const LOCAL_STATE = "terraform.tfstate";

function objectIn(label: string, text: string | undefined): Values {
  return text === undefined ? {} : recordOf(parseJson(label, text)[0]);
}

function baselineIn(label: string, text: string): Baseline {
  if (text.trim() === "") return {};
  const [state] = parseJson(label, text);
  if (!isRecord(state) || typeof state.version !== "number") throw new InputError(label, "it is not a state");
  return { state: stateInput(label, state) };
}

/** The backend with what OpenTofu needs to decrypt its state. Both may use variables and locals. */
function engineAndDocument(
  { input }: StackFolder,
  backend: Backend | undefined,
): Pick<EngineQuestion, "engine" | "document"> {
  const { documents } = input.configuration;
  const blocks = (type: string): Values[] => documents.flatMap((document) => bodiesOf(document[type]));
  const encryption = blocks("terraform").findLast((block) => block.encryption)?.encryption;
  const place =
    backend?.type === "cloud"
      ? { cloud: backend.settings }
      : { backend: backend && { [backend.type]: backend.settings } };
  const terraform = { ...place, encryption };
  const usesValues = /\b(var|local)\./.test(JSON.stringify(terraform));
  const values = usesValues ? { variable: blocks("variable"), locals: blocks("locals") } : {};
  const isEncrypted = encryption !== undefined || Boolean(process.env.TF_ENCRYPTION);
  return {
    engine: isEncrypted ? process.env.TERRAFORM_BINARY_NAME || "tofu" : engineName(),
    document: { terraform, ...values },
  };
}

function localBaseline(stack: StackFolder, settings: unknown, workspace: string): Baseline | Pending {
  const workspaces = stringOf(own(settings, "workspace_dir")) ?? `${LOCAL_STATE}.d`;
  const isDefault = workspace === DEFAULT_WORKSPACE;
  const place = isDefault
    ? (stringOf(own(settings, "path")) ?? LOCAL_STATE)
    : path.join(workspaces, workspace, LOCAL_STATE);
  const file = path.resolve(stack.folder, place);
  if (!isDefault && !disk.kindOf(path.dirname(file))) return { unreadable: missingWorkspace(workspace) };
  const text = textIfAny(file) ?? "";
  const next = (state: string): Baseline => baselineIn(disk.label(file), state);
  if (!text.includes('"encrypted_data"')) return next(text);
  const noInit = { lastInit: undefined, backendConfig: "", workspace: DEFAULT_WORKSPACE };
  const backend = { type: "local", settings: { path: file } };
  return { question: { ...engineAndDocument(stack, backend), ...noInit, wants: "state" }, next };
}

/** Whether the last `init`, if there was one, found the local state where the block puts it. */
function agreesWithLastInit(settings: Values, lastInit: string | undefined): boolean {
  const last = objectIn("the record of the last init", lastInit).backend;
  const isSame = (name: string): boolean => (own(own(last, "config"), name) ?? null) === (settings[name] ?? null);
  return !isRecord(last) || (last.type === "local" && ["path", "workspace_dir"].every(isSame));
}

export function hasLocalBackend({ configuration }: ConfigurationInput): boolean {
  return (configuration.backend?.type ?? "local") === "local";
}

function findBaseline(stack: StackFolder): Baseline | Pending {
  const { backend } = stack.input.configuration;
  const init = initSettingsOf(stack.folder);
  const questionFor = (wants: EngineQuestion["wants"]): EngineQuestion => ({
    ...engineAndDocument(stack, backend),
    ...init,
    wants,
  });
  if (!hasLocalBackend(stack.input)) {
    if (init.lastInit === undefined && textIfAny(path.join(stack.folder, LOCAL_STATE)))
      return { unreadable: "it still has a local state; run init with -migrate-state first" };
    return { question: questionFor("state"), next: (state) => baselineIn(`the ${backend?.type} backend`, state) };
  }
  const settings = backend?.settings ?? {};
  if (init.backendConfig === "" && agreesWithLastInit(settings, init.lastInit))
    return localBaseline(stack, settings, init.workspace);
  // A relative path would be wrong in the engine's scratch folder, so it is only asked where the state is.
  const next = (record: string): Baseline | Pending =>
    localBaseline(stack, own(objectIn("the record of init", record).backend, "config"), init.workspace);
  return { question: questionFor("settings"), next };
}

function orUnreadable(read: () => Baseline | Pending): Baseline | Pending {
  try {
    return read();
  } catch (error) {
    if (error instanceof InputError) return { unreadable: error.message };
    throw error;
  }
}

/** Asks all the open questions at once, until there are none. */
function answerAll(baselines: readonly (Baseline | Pending)[]): Baseline[] {
  const pending = baselines.filter((each) => "question" in each);
  if (pending.length === 0) return baselines as Baseline[];
  const questions = pending.map(({ question }) => question);
  const answers = ((askScript(require.resolve("#dist/pull-states"), questions) ?? []) as EngineAnswer[]).values();
  return answerAll(
    baselines.map((each) => {
      if (!("question" in each)) return each;
      const answer = answers.next().value ?? { failure: "the states could not be pulled" };
      return "failure" in answer ? { unreadable: answer.failure } : orUnreadable(() => each.next(answer.text));
    }),
  );
}

/** What each stack's backend says is deployed. It writes nothing, in the backend or in the stack's folder. */
export function baselinesOf(stacks: readonly StackFolder[]): Baseline[] {
  return answerAll(stacks.map((stack) => orUnreadable(() => findBaseline(stack))));
}
