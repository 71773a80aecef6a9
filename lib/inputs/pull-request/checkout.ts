import { mkdirSync, rmSync } from "node:fs";
import path from "node:path";
import { git } from "../../io/git";
import { withoutInterrupts } from "../../io/interrupts";
import { createTemporaryFolder } from "../../io/temporary-folder";
import { InputError } from "../../support/input-error";
import { GIT_PREFIX, realPathOf, type Commit } from "../baseline/commit";

/** Gives the path in the checkout for a path in the working tree. */
export type InCheckout = (file: string) => string;

/** Gives the work a copy of the commit's files, and changes nothing in the repository. */
export function withCheckout<T>(commit: Commit, work: (inCheckout: InCheckout) => T): T {
  return withoutInterrupts(() => {
    const scratch = createTemporaryFolder();
    try {
      const top = path.join(scratch, "base");
      mkdirSync(top);
      const readTree = ["read-tree", "--reset", "-u", "--no-sparse-checkout", "--end-of-options", commit.ref];
      const env = { GIT_INDEX_FILE: path.join(scratch, "index") };
      if (!git(commit.root, [`--work-tree=${top}`, ...readTree], { env }))
        throw new InputError(GIT_PREFIX + commit.ref, "Git cannot check it out");
      return work((file) => path.join(top, path.relative(commit.root, realPathOf(file))));
    } finally {
      rmSync(scratch, { recursive: true, force: true });
    }
  });
}
