import { closeSync, openSync, rmSync } from "node:fs";
import path from "node:path";
import { createTemporaryFolder } from "./temporary-folder";

/** A temporary file that only this user's programs can open. */
export interface SecretFile {
  readonly path: string;
  delete(): void;
}

/** On Linux the file has no name on the disk, so it goes with this process even after `kill -9`. */
export function createSecretFile(): SecretFile {
  const folder = createTemporaryFolder();
  const file = path.join(folder, "secret");
  const deleteFolder = (): void => rmSync(folder, { recursive: true, force: true });
  if (process.platform !== "linux") return { path: file, delete: deleteFolder };
  const descriptor = openSync(file, "wx+", 0o600);
  deleteFolder();
  return { path: `/proc/${process.pid}/fd/${descriptor}`, delete: () => closeSync(descriptor) };
}
