import { spawnSync } from "node:child_process";
import path from "node:path";
import { InputError } from "../../support/input-error";
import { disk, displayPath, type Files } from "../../io/files";
import { LIMITS } from "../../io/limits";
import { load, type LoadOptions } from "../load";
import { pairByName, removedStack, type Pair } from "../pairing";

export const GIT_PREFIX = "git:";

/** Undefined when git fails. Its own messages are not passed on, since a remote's URL may hold a token. */
function git(folder: string, ...args: string[]): Buffer | undefined {
  const { status, stdout, error } = spawnSync("git", ["-C", folder, ...args], { maxBuffer: LIMITS.fileBytes });
  if (error && "code" in error && error.code === "ENOENT") throw new InputError("git", "it is not installed");
  return status === 0 ? stdout : undefined;
}

function nearestFolder(file: string): string {
  const folder = path.dirname(path.resolve(file));
  return disk.kindOf(folder) ? folder : nearestFolder(folder);
}

/** The files of one commit, under the paths that they have in the working tree. */
class Commit implements Files {
  private readonly folder: string;
  private readonly commit: string;

  constructor(
    private readonly ref: string,
    near: string,
  ) {
    const label = GIT_PREFIX + ref;
    const folder = nearestFolder(near);
    const up = git(folder, "rev-parse", "--show-cdup")?.toString().trim();
    if (up === undefined) throw new InputError(label, `${displayPath(near)} is not in a git repository`);
    this.folder = path.resolve(folder, up);
    this.commit = this.text("rev-parse", "--verify", "--end-of-options", `${ref}^{commit}`) ?? "";
    if (this.commit) return;
    const advice =
      this.text("rev-parse", "--is-shallow-repository") === "true"
        ? "this clone is shallow, so run `git fetch --unshallow origin '+refs/heads/*:refs/remotes/origin/*'`, or check out with fetch-depth: 0"
        : "run `git fetch origin`, and name a branch as origin/NAME";
    throw new InputError(label, `no such commit; ${advice}`);
  }

  kindOf(file: string): "file" | "folder" | undefined {
    const type = this.text("cat-file", "-t", this.objectOf(file));
    return type === undefined ? undefined : type === "tree" ? "folder" : "file";
  }

  list(folder: string): string[] {
    return this.text("ls-tree", "-z", "--name-only", this.objectOf(folder))?.split("\0").filter(Boolean) ?? [];
  }

  bytes(file: string): Uint8Array {
    const bytes = git(this.folder, "cat-file", "blob", this.objectOf(file));
    if (!bytes) throw new InputError(this.label(file), "git cannot read it, or it is past the size limit");
    return bytes;
  }

  label(file: string): string {
    return `${this.ref}:${displayPath(file)}`;
  }

  /** The name that the file had in this commit, if git sees it as renamed since. */
  formerName(file: string): string | undefined {
    const fields =
      this.text("diff", "-z", "--name-status", "--find-renames", "--diff-filter=R", this.commit)?.split("\0") ?? [];
    const index = fields.findIndex((field, position) => position % 3 === 2 && field === this.inRepository(file));
    return index < 0 ? undefined : path.relative(".", path.join(this.folder, fields[index - 1] ?? ""));
  }

  ignores(file: string): boolean {
    return this.text("check-ignore", "--", this.inRepository(file)) !== undefined;
  }

  private inRepository(file: string): string {
    return path.relative(this.folder, path.resolve(file)).replaceAll(path.sep, "/");
  }

  private objectOf(file: string): string {
    return `${this.commit}:${this.inRepository(file)}`;
  }

  private text(...args: string[]): string | undefined {
    return git(this.folder, ...args)
      ?.toString()
      .trim();
  }
}

/** Each path against itself in a commit. A new file is a first deploy, and a deleted one is a removed stack. */
export function pairsAgainstCommit(paths: readonly string[], ref: string, options: LoadOptions): Pair[] {
  const renamed = new Set<string>();
  const sides = paths.map((target) => {
    const files = new Commit(ref, target);
    const former = files.kindOf(target) ? target : files.formerName(target);
    if (former !== undefined && former !== target) renamed.add(path.resolve(former));
    return { target, files, former };
  });
  return sides.flatMap(({ target, files, former }) => {
    const befores = former === undefined ? [] : load(former, { files, variables: options.variables });
    if (!disk.kindOf(target) && former !== undefined) {
      return renamed.has(path.resolve(target))
        ? []
        : befores.map((before) => removedStack(before, displayPath(target)));
    }
    const afters = load(target, options);
    if (afters.some(({ kind }) => kind !== "configuration")) {
      throw new InputError(
        disk.label(target),
        `only a configuration can be compared with ${GIT_PREFIX}${ref}; a plan brings its own "before"`,
      );
    }
    if (former === undefined && (files.ignores(target) || afters.some((after) => "dependencies" in after))) {
      const advice = "synthesize that commit too and pass its output to --against, as the GitHub Action does";
      throw new InputError(
        disk.label(target),
        `it is generated and not in ${ref}, so there is nothing to compare with; ${advice}`,
      );
    }
    return pairByName(afters, befores);
  });
}
