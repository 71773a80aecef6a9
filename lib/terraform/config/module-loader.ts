import path from "node:path";
import { disk, type Files } from "../../io/files";
import { cached, lazy } from "../../support/collections";
import { figure } from "../../support/words";
import { errorAt } from "../syntax/syntax-error";
import { installedModules } from "./installed-modules";
import type { Module, ModuleCall } from "./module";
import { parseFolder } from "./module-files";
import { ModuleTree } from "./module-tree";
import { readModule } from "./read-module";

/** Past these, input is refused. `docs/terraform.md` states them. */
export const DEEPEST_CALL = 32;
const MOST_CALLS = 100_000;

/** Where a root module's files are. */
export interface SourceFolder {
  readonly files: Files;
  readonly folder: string;
}

export function isLocalSource(source: string): boolean {
  return /^\.\.?([/\\]|$)/.test(source);
}

function callersOf(tree: ModuleTree | undefined): ModuleTree[] {
  return tree ? [...callersOf(tree.parent), tree] : [];
}

/** Reads the modules that calls refer to, each folder once. */
class ModuleLoader {
  private readonly byFolder = new Map<string, Module | null>();
  private readonly installed = lazy(() => installedModules(this.root.folder));
  private calls = 0;

  constructor(private readonly root: SourceFolder) {}

  find(caller: ModuleTree, call: ModuleCall): Module | undefined {
    const callers = callersOf(caller);
    if (callers.length > DEEPEST_CALL) this.refuse(call, `modules are nested deeper than the limit of ${DEEPEST_CALL}`);
    if (++this.calls > MOST_CALLS)
      this.refuse(call, `there are more module calls than the limit of ${figure(MOST_CALLS)}`);
    const calls = [...callers.flatMap((tree) => tree.call ?? []), call];
    const folder = isLocalSource(call.source)
      ? path.join(caller.module.folder, call.source.replaceAll("\\", "/"), ".")
      : this.installed()(calls.map(({ name }) => name).join("."), call);
    if (folder === undefined) return undefined;
    const files = calls.every(({ source }) => isLocalSource(source)) ? this.root.files : disk;
    const module = cached(this.byFolder, folder, () => this.read(files, folder, call, callers));
    if (callers.some((tree) => tree.module === module)) this.refuseLoop(call);
    return module ?? undefined;
  }

  private read(files: Files, folder: string, call: ModuleCall, callers: readonly ModuleTree[]): Module | null {
    if (callers.some(({ module }) => path.resolve(module.folder) === path.resolve(folder))) this.refuseLoop(call);
    const parsed = files.kindOf(folder) === "folder" ? parseFolder(files, folder) : [];
    return parsed.length > 0 ? readModule(folder, parsed) : null;
  }

  private refuseLoop(call: ModuleCall): never {
    return this.refuse(call, `module ${JSON.stringify(call.name)} calls a module that it is itself part of`);
  }

  private refuse(call: ModuleCall, cause: string): never {
    throw errorAt({ range: call.syntax?.range }, this.root.files.label(this.root.folder), cause);
  }
}

/** The tree below a root module. With no folder, no call can be followed. */
export function moduleTreeOf(root: Module, source: SourceFolder | undefined): ModuleTree {
  const loader = source && new ModuleLoader(source);
  return new ModuleTree(root, (caller, call) => loader?.find(caller, call));
}
