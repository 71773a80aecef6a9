import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { onFile } from "./files";

/** A new folder that only this user can open. The caller deletes it. */
export function createTemporaryFolder(): string {
  return onFile(tmpdir(), () => mkdtempSync(path.join(tmpdir(), "rocketmq-iac-")));
}
