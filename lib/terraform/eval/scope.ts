import type { Value } from "./value";

/** The files that functions may read. Paths are as the expression gave them. Undefined means "cannot tell". */
export interface FileAccess {
  kindOf(path: string): "file" | "folder" | "missing" | undefined;
  read(path: string): Uint8Array | undefined;
  /** Every file below a folder, at any depth, relative to it and with forward slashes. */
  list(folder: string): readonly string[] | undefined;
}

/** What the names in an expression stand for. */
export interface Scope {
  /** A first name such as `var`, `local`, `each` or a resource type. Undefined when there is no such name. */
  lookUp(name: string): Value | undefined;
  readonly files?: FileAccess;
  /** How many names `withName` has added. */
  readonly depth?: number;
  /** Set inside `templatefile` and `templatestring`. */
  readonly isTemplate?: boolean;
}

export const EMPTY_SCOPE: Scope = { lookUp: () => undefined };

/** The scope with one more name, such as `each`, `count` or a dynamic block's iterator. */
export function withName(outer: Scope, name: string, value: Value): Scope {
  const { files, isTemplate, depth = 0 } = outer;
  return {
    lookUp: (wanted) => (wanted === name ? value : outer.lookUp(wanted)),
    files,
    isTemplate,
    depth: depth + 1,
  };
}
