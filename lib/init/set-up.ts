import path from "node:path";
import { disk, readText } from "../io/files";
import { findConfig, isInside, repositoryAround } from "../io/paths";
import { bytesOf, lineEndingOf, withFinalLineEnding } from "../io/text-edits";
import { CONFIG_NAMES, MANIFEST_NAMES } from "../model/config";
import {
  commandOf,
  PRE_COMMIT_FILE,
  preCommitEntryText,
  withPreCommitEntry,
  WORKFLOW_FILE,
  workflowCovers,
  workflowFileFor,
  workflowOf,
  type Invocation,
} from "./ci-files";
import {
  keptScripts,
  PACKAGE_NAME,
  readPackageJson,
  sourceIn,
  withAdditions,
  type PackageAdditions,
} from "./package-json";
import type { Template } from "./templates";

/** The file that already does the job of a template's file under another name or above it. A new one would hide it. */
function existingFileFor(folder: string, name: string): string | undefined {
  if (CONFIG_NAMES.includes(name)) return findConfig(folder);
  const names = MANIFEST_NAMES.includes(name) ? MANIFEST_NAMES : [];
  return names.map((each) => path.join(folder, each)).find((file) => disk.kindOf(file));
}

/** What `init` does to a project. It overwrites nothing: a file is new, is added to, or is kept as it is. */
export class SetUp {
  /** The content to write, by file. */
  readonly files = new Map<string, string | Uint8Array>();
  /** What happens to each file, and what is left to do by hand. */
  readonly messages: string[] = [];
  readonly nextSteps: readonly string[];

  constructor(
    private readonly folder: string,
    template: Template,
    /** Where the project takes this package from. */
    private readonly source: string,
  ) {
    const root = repositoryAround(folder) ?? folder;
    const project = readPackageJson(path.join(folder, "package.json"));
    const isDependency = template.additions !== undefined || sourceIn(project) !== undefined;
    const invocation = {
      folder: path.relative(root, folder).replaceAll(path.sep, "/"),
      source: isDependency ? undefined : source,
    };
    for (const [name, content] of template.files()) {
      this.create(existingFileFor(folder, name) ?? path.join(folder, name), content);
    }
    if (template.additions) this.addToPackageJson(template.additions);
    this.addToGitignore(template.ignored);
    this.addWorkflow(root, invocation);
    if (template.hasPreCommitHook) this.addPreCommitHook(path.join(root, PRE_COMMIT_FILE), invocation);
    this.warnOfLocalSource(root);
    this.nextSteps = template.nextSteps(commandOf(invocation));
  }

  private create(file: string, content: string): void {
    this.update(file, (old) => old ?? content);
  }

  /** `edit` gets undefined for a file that does not exist. */
  private update(file: string, edit: (old: string | undefined) => string): void {
    const old = disk.kindOf(file) ? readText(disk, file) : undefined;
    const content = edit(old);
    const label = disk.label(path.relative(".", file));
    if (content === old) {
      this.messages.push(`Kept ${label} as it is.`);
      return;
    }
    this.files.set(file, old === undefined ? content : bytesOf({ file, before: old, after: content }));
    this.messages.push(old === undefined ? `Wrote ${label}.` : `Added to ${label}.`);
  }

  private addToPackageJson(additions: PackageAdditions): void {
    const file = path.join(this.folder, "package.json");
    const dependencies = { ...additions.dependencies, [PACKAGE_NAME]: this.source };
    this.update(file, (old = '{\n  "private": true\n}\n') => withAdditions(file, old, { ...additions, dependencies }));
    for (const [name, command] of keptScripts(readPackageJson(file), additions)) {
      this.messages.push(`Kept your own "${name}" script. In place of "npm ${name}" below, run: npx -c "${command}"`);
    }
  }

  private addToGitignore(patterns: readonly string[]): void {
    if (patterns.length === 0) return;
    this.update(path.join(this.folder, ".gitignore"), (old = "") => {
      const present = new Set(old.split("\n").map((line) => line.trim().replace(/^\/|\/$/g, "")));
      const missing = patterns.filter((pattern) => !present.has(pattern));
      if (missing.length === 0) return old;
      return withFinalLineEnding(old) + missing.map((pattern) => pattern + lineEndingOf(old)).join("");
    });
  }

  private addWorkflow(root: string, invocation: Invocation): void {
    const usual = path.join(root, WORKFLOW_FILE);
    const isForAnotherProject = disk.kindOf(usual) && !workflowCovers(readText(disk, usual), invocation);
    this.create(isForAnotherProject ? path.join(root, workflowFileFor(invocation)) : usual, workflowOf(invocation));
  }

  private addPreCommitHook(file: string, invocation: Invocation): void {
    this.update(file, (old = "") => {
      const edited = withPreCommitEntry(disk.label(file), old, invocation);
      if (edited !== undefined) return edited;
      this.messages.push(`Add this to "repos" in ${PRE_COMMIT_FILE}:\n${preCommitEntryText(invocation)}`);
      return old;
    });
  }

  private warnOfLocalSource(root: string): void {
    const { source } = this;
    if (!source.startsWith("file:")) return;
    const file = path.resolve(this.folder, source.slice("file:".length));
    if (isInside(file, root)) return;
    this.messages.push(
      `${PACKAGE_NAME} comes from ${file}, which is outside this repository, so CI will not find it. ` +
        "Replace that path with a git URL, or with the path of a tarball inside the repository.",
    );
  }
}
