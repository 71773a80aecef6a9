import path from "node:path";
import { disk } from "../../io/files";
import { gitFields, gitObjects } from "../../io/git";
import { relativePosixPath } from "../../io/paths";
import { append, cached } from "../../support/collections";
import { InputError } from "../../support/input-error";

const KIND_OF_MODE: Readonly<Record<string, TreeEntry["kind"]>> = {
  "040000": "folder",
  "120000": "link",
  "160000": "submodule",
};
/** As on Linux. */
const MOST_LINKS = 40;
const TERRAFORM_SOURCE = /\.(tf|tofu|tfvars)(\.json)?$/;

export const CANNOT_FETCH =
  "Git cannot read it; in a partial clone, give Git access to the remote, or clone with no --filter";

export interface TreeEntry {
  readonly kind: "file" | "folder" | "link" | "submodule";
  readonly id: string;
  /** From the top of its repository, with forward slashes. */
  readonly path: string;
  readonly tree: CommitTree;
}

/** Files that are likely to be read together, so that one process can fetch them all. */
function batchOf({ kind, path: file }: TreeEntry): string {
  if (kind === "link" || TERRAFORM_SOURCE.test(file)) return "source";
  return `${path.posix.dirname(file)}/*${path.posix.extname(file)}`;
}

/** All that one commit holds, listed by one Git process. A failure to read is never taken for an absent file. */
export class CommitTree {
  private readonly entries = new Map<string, TreeEntry>();
  private readonly children = new Map<string, string[]>();
  private readonly unreadBatches = new Map<string, string[]>();
  private readonly contents = new Map<string, Buffer>();
  private readonly submodules = new Map<TreeEntry, CommitTree>();

  /** With no commit, the tree is empty. `label` names the commit in errors. */
  constructor(
    private readonly root: string,
    commit: string | undefined,
    private readonly label: string,
  ) {
    const lines = commit === undefined ? [] : gitFields(root, ["ls-tree", "-r", "-t", "-z", "--full-tree", commit]);
    if (!lines) throw new InputError(label, CANNOT_FETCH);
    this.entries.set(".", { kind: "folder", id: "", path: ".", tree: this });
    for (const line of lines) {
      const tab = line.indexOf("\t");
      const [mode = "", , id = ""] = line.slice(0, tab).split(" ");
      this.add({ kind: KIND_OF_MODE[mode] ?? "file", id, path: line.slice(tab + 1), tree: this });
    }
  }

  /** The paths of all files, without those in submodules. */
  files(): string[] {
    return [...this.entries.values()].filter(({ kind }) => kind === "file" || kind === "link").map((each) => each.path);
  }

  /** The file or folder at a path, with links followed inside the commit. */
  find(file: string, linksFollowed = 0): TreeEntry | undefined {
    const parts = file.split("/");
    let folder = ".";
    for (const [index, part] of parts.entries()) {
      const place = path.posix.join(folder, part);
      if (place === "..") throw new InputError(this.label, `${file} leads out of the repository`);
      const entry = this.entries.get(place);
      if (!entry) return undefined;
      const rest = parts.slice(index + 1);
      if (entry.kind === "submodule") return this.submoduleAt(entry).find(rest.join("/"));
      if (entry.kind === "link") return this.follow(entry, rest, linksFollowed);
      folder = place;
    }
    return this.entries.get(folder);
  }

  namesIn(folder: TreeEntry): string[] {
    return [...(this.children.get(folder.path) ?? [])];
  }

  read(entry: TreeEntry): Buffer {
    const batch = this.unreadBatches.get(batchOf(entry)) ?? [];
    this.unreadBatches.delete(batchOf(entry));
    // A partial clone fetches only what is really asked for.
    if (batch.length > 1) this.keep(gitObjects(this.root, batch, { GIT_NO_LAZY_FETCH: "1" }));
    if (!this.contents.has(entry.id)) this.keep(gitObjects(this.root, [entry.id]));
    const content = this.contents.get(entry.id);
    if (!content) throw new InputError(`${this.label}:${entry.path}`, CANNOT_FETCH);
    return content;
  }

  private add(entry: TreeEntry): void {
    this.entries.set(entry.path, entry);
    append(this.children, path.posix.dirname(entry.path), path.posix.basename(entry.path));
    if (entry.kind === "file" || entry.kind === "link") append(this.unreadBatches, batchOf(entry), entry.id);
  }

  private keep(objects: ReadonlyMap<string, Buffer>): void {
    for (const [id, content] of objects) this.contents.set(id, content);
  }

  private follow(link: TreeEntry, rest: readonly string[], linksFollowed: number): TreeEntry | undefined {
    if (linksFollowed >= MOST_LINKS) throw new InputError(this.label, `the link ${link.path} leads back to itself`);
    const target = this.read(link).toString();
    const place = path.isAbsolute(target)
      ? relativePosixPath(this.root, target)
      : `${path.posix.dirname(link.path)}/${target}`;
    return this.find([place, ...rest].join("/"), linksFollowed + 1);
  }

  private submoduleAt(entry: TreeEntry): CommitTree {
    const root = path.join(this.root, entry.path);
    const label = `${this.label}:${entry.path}`;
    if (!disk.kindOf(path.join(root, ".git")))
      throw new InputError(label, "it is a submodule that is not checked out; run: git submodule update --init");
    return cached(this.submodules, entry, () => new CommitTree(root, entry.id, label));
  }
}
