import { isDeepStrictEqual } from "node:util";
import { yaml } from "../io/lazy-modules";
import { lineEndingOf, withFinalLineEnding } from "../io/text-edits";
import { YamlFile } from "../io/yaml";
import { listOf, recordOf, recordsOf, stringOf } from "../model/values";
import { InputError } from "../support/input-error";
import { shellWord } from "../support/shell-word";
import { PACKAGE_NAME } from "./package-json";

export const WORKFLOW_FILE = ".github/workflows/rocketmq-iac.yml";
export const PRE_COMMIT_FILE = ".pre-commit-config.yaml";

/** How CI and Git hooks run the command. */
export interface Invocation {
  /** The project's folder, relative to the repository's root. */
  readonly folder: string;
  /** Where to take the package from. Undefined when the project's package.json has it. */
  readonly source: string | undefined;
}

export function commandOf({ source }: Invocation): string {
  if (source === undefined) return `npx ${PACKAGE_NAME}`;
  const isVersion = !/[:/]/.test(source);
  return `npx --yes --package ${shellWord(isVersion ? `${PACKAGE_NAME}@${source}` : source)} ${PACKAGE_NAME}`;
}

function toYaml(value: unknown): string {
  return yaml().dump(value, { lineWidth: -1 });
}

export function workflowOf(invocation: Invocation): string {
  const check = `${commandOf(invocation)} pull-request --report github=- --report "markdown=$GITHUB_STEP_SUMMARY"`;
  const commands = invocation.source === undefined ? ["npm ci", check] : [check];
  const place = invocation.folder === "" ? {} : { "working-directory": invocation.folder };
  const steps = [
    { uses: "actions/checkout@v4" },
    { uses: "actions/setup-node@v4", with: { "node-version": 22 } },
    ...commands.map((run) => ({ run, ...place })),
  ];
  const job = { "runs-on": "ubuntu-latest", steps };
  return toYaml({ name: "RocketMQ", on: "pull_request", permissions: { contents: "read" }, jobs: { check: job } });
}

/** Whether a workflow runs its commands in the project's folder. */
export function workflowCovers(text: string, { folder }: Invocation): boolean {
  const line = toYaml({ "working-directory": folder }).trim();
  return folder === "" || text.split("\n").some((each) => each.trim().endsWith(line));
}

/** For a further project in a repository whose `WORKFLOW_FILE` checks another one. */
export function workflowFileFor({ folder }: Invocation): string {
  return WORKFLOW_FILE.replace(/\.yml$/, () => `-${folder.replaceAll("/", "-")}.yml`);
}

function changeToFolder(folder: string): string {
  return `cd ${shellWord(folder)} && `;
}

function hookCommandOf(invocation: Invocation): string {
  const { folder } = invocation;
  const check = `${commandOf(invocation)} check --against git:HEAD`;
  return folder === "" ? check : `sh -c ${shellWord(changeToFolder(folder) + check)}`;
}

function preCommitEntryOf(invocation: Invocation): object {
  const hook = {
    id: PACKAGE_NAME,
    name: PACKAGE_NAME,
    language: "system",
    entry: hookCommandOf(invocation),
    pass_filenames: false,
    // pre-commit gives a hook no deleted file, so a filter on file names would miss a deletion.
    always_run: true,
  };
  return { repo: "local", hooks: [hook] };
}

function hasOurHook(repos: unknown, invocation: Invocation): boolean {
  const { folder } = invocation;
  const hooks = recordsOf(repos).flatMap((repo) => recordsOf(repo.hooks));
  return hooks.some(({ id, entry }) => {
    const command = stringOf(entry) ?? "";
    const isOurs = `${stringOf(id)} ${command}`.includes(PACKAGE_NAME);
    const isInFolder = command.includes(changeToFolder(folder)) || command === hookCommandOf(invocation);
    return isOurs && (folder === "" || isInFolder);
  });
}

/** The line `repos:`, when a list follows it after any comments and blank lines. Its group is the list's indentation. */
const REPOS_LINE = /^repos:.*\r?\n(?=(?:[ \t]*(?:#.*)?\r?\n)*( *)-)/m;

function insertEntry(text: string, entry: object, isEmpty: boolean): string {
  const end = lineEndingOf(text);
  const linesOf = (value: unknown, indent = ""): string =>
    toYaml(value).replace(/^(.+)\n/gm, (_, line: string) => indent + line + end);
  if (isEmpty) return withFinalLineEnding(text) + linesOf({ repos: [entry] });
  return text.replace(REPOS_LINE, (line, indent: string) => line + linesOf([entry], indent));
}

/** The pre-commit configuration with our entry first in `repos`. Undefined if it cannot be added without other changes. */
export function withPreCommitEntry(file: string, text: string, invocation: Invocation): string | undefined {
  const document = new YamlFile(file, text).data;
  const data = recordOf(document);
  if (hasOurHook(data.repos, invocation)) return text;
  const entry = preCommitEntryOf(invocation);
  const edited = insertEntry(text, entry, document === undefined);
  const wanted = { ...data, repos: [entry, ...listOf(data.repos)] };
  try {
    return isDeepStrictEqual(new YamlFile(file, edited).data, wanted) ? edited : undefined;
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

export function preCommitEntryText(invocation: Invocation): string {
  return toYaml([preCommitEntryOf(invocation)]);
}
