import { realpathSync } from "node:fs";
import path from "node:path";
import { disk, displayPath, onFile, type Files } from "../../io/files";
import { git, gitFields, gitLine } from "../../io/git";
import { foldersUpFrom, isInside, relativePosixPath } from "../../io/paths";
import { cached, lazy } from "../../support/collections";
import { InputError } from "../../support/input-error";
import { CANNOT_FETCH, CommitTree, type TreeEntry } from "./commit-tree";

export const GIT_PREFIX = "git:";

/** The path with every link on the disk followed. Its last parts need not exist. */
export function realPathOf(file: string): string {
  const existing = foldersUpFrom(file).find((each) => disk.kindOf(each)) ?? file;
  const real = onFile(disk.label(file), () => realpathSync.native(existing));
  return path.join(real, path.relative(existing, file));
}

/** The top folder of the repository that holds a path, as Git sees it. */
export function repositoryOf(file: string): string | undefined {
  const folder = foldersUpFrom(realPathOf(file)).find((each) => disk.kindOf(each) === "folder") ?? ".";
  const root = gitLine(folder, ["rev-parse", "--show-toplevel"]);
  return root ? path.resolve(root) : undefined;
}

/** Undefined for `HEAD` in a repository that has no commit yet. */
function commitIdOf(root: string, ref: string): string | undefined {
  const id = gitLine(root, ["rev-parse", "--verify", "--end-of-options", `${ref}^{commit}`]);
  if (id) return id;
  if (ref === "HEAD" && gitLine(root, ["rev-list", "--all", "--max-count=1"]) === "") return undefined;
  const advice =
    gitLine(root, ["rev-parse", "--is-shallow-repository"]) === "true"
      ? "this clone is shallow, so run `git fetch --unshallow origin '+refs/heads/*:refs/remotes/origin/*'`, or check out with fetch-depth: 0"
      : "run `git fetch origin`, and name a branch as origin/NAME";
  throw new InputError(GIT_PREFIX + ref, `no such commit; ${advice}`);
}

/** A file that the commit holds and the working tree does not. */
interface GoneFile {
  readonly file: string;
  /** Set when Git sees it as renamed. */
  readonly renamedTo?: string;
}

/** The files of one commit, under the paths that they have in the working tree. */
export class Commit implements Files {
  private readonly id: string | undefined;
  private readonly tree: CommitTree;
  private readonly realPaths = new Map<string, string>();

  constructor(
    readonly ref: string,
    readonly root: string,
  ) {
    this.id = commitIdOf(root, ref);
    this.tree = new CommitTree(root, this.id, ref);
  }

  kindOf(file: string): "file" | "folder" | undefined {
    const entry = this.find(file);
    return entry && (entry.kind === "folder" ? "folder" : "file");
  }

  list(folder: string): string[] {
    const entry = this.find(folder);
    return entry ? entry.tree.namesIn(entry) : [];
  }

  bytes(file: string): Uint8Array {
    const entry = this.find(file);
    if (entry?.kind !== "file") throw new InputError(this.label(file), "no such file");
    return entry.tree.read(entry);
  }

  label(file: string): string {
    return `${this.ref}:${displayPath(file)}`;
  }

  /** Whether Git ignores the path, so that no commit would hold it. */
  ignores(file: string): boolean {
    return git(this.root, ["check-ignore", "--", this.inRepository(realPathOf(file))]) !== undefined;
  }

  files(): string[] {
    return this.tree.files().map((file) => this.inWorkingTree(file));
  }

  readonly goneFiles = lazy((): GoneFile[] => {
    if (this.id === undefined) return [];
    const fields = gitFields(this.root, [
      "diff",
      "-z",
      "--name-status",
      "--find-renames",
      "--diff-filter=DR",
      this.id,
      "--",
    ]);
    if (!fields) throw new InputError(GIT_PREFIX + this.ref, CANNOT_FETCH);
    const gone: GoneFile[] = [];
    // Each entry is a status and a path. A rename also has the new path.
    const remaining = fields.values();
    const nextPath = (): string => this.inWorkingTree(remaining.next().value ?? "");
    for (const status of remaining) {
      const file = nextPath();
      gone.push(status === "D" ? { file } : { file, renamedTo: nextPath() });
    }
    return gone;
  });

  private find(file: string): TreeEntry | undefined {
    return this.tree.find(this.inRepository(file));
  }

  private inWorkingTree(file: string): string {
    return path.relative(".", path.join(this.root, file));
  }

  /** Links that lead into the repository are followed on the disk. Those inside it are followed in the commit. */
  private inRepository(file: string): string {
    const realOf = (each: string): string => cached(this.realPaths, each, () => realPathOf(each));
    const entrance = foldersUpFrom(file).findLast((each) => isInside(realOf(each), this.root));
    const real = entrance === undefined ? file : path.join(realOf(entrance), path.relative(entrance, file));
    return relativePosixPath(this.root, real);
  }
}
