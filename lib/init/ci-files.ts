import { isDeepStrictEqual } from "node:util";
import { shellWord } from "../support/shell-word";
import { yaml } from "../io/lazy-modules";
import { YamlFile } from "../io/yaml";
import { listOf, recordOf } from "../model/values";
import { InputError } from "../support/input-error";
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

function preCommitEntryOf(invocation: Invocation): object {
  const check = `${commandOf(invocation)} check --against git:HEAD`;
  const inFolder = (): string => `sh -c ${shellWord(`cd ${shellWord(invocation.folder)} && ${check}`)}`;
  const hook = {
    id: PACKAGE_NAME,
    name: PACKAGE_NAME,
    language: "system",
    entry: invocation.folder === "" ? check : inFolder(),
    pass_filenames: false,
    // pre-commit gives a hook no deleted file, so a filter on file names would miss a deletion.
    always_run: true,
  };
  return { repo: "local", hooks: [hook] };
}

/** The pre-commit configuration with our entry first in `repos`. Undefined if it cannot be added without other changes. */
export function withPreCommitEntry(file: string, text: string, invocation: Invocation): string | undefined {
  const entry = preCommitEntryOf(invocation);
  const data = recordOf(new YamlFile(file, text).data);
  if (Object.keys(data).length === 0) return `${text}${toYaml({ repos: [entry] })}`;
  if (text.includes(PACKAGE_NAME)) return text;
  const edited = text.replace(
    /^repos:.*?(\r?\n)(?=(?:\s*#.*\r?\n|\s*\n)*( *)-)/m,
    (line, end: string, indent: string) => line + toYaml([entry]).replace(/^(.+)\n/gm, `${indent}$1${end}`),
  );
  try {
    const wanted = { ...data, repos: [entry, ...listOf(data.repos)] };
    return isDeepStrictEqual(new YamlFile(file, edited).data, wanted) ? edited : undefined;
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

export function preCommitEntryText(invocation: Invocation): string {
  return toYaml([preCommitEntryOf(invocation)]);
}
