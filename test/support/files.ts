import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { writeInto, type Content } from "./write-files";

export { writeInto };

export const ROOT = path.resolve(__dirname, "../..");
export const RECORDINGS = path.join(ROOT, "test/fixtures/recordings");

const scratch = realpathSync(mkdtempSync(path.join(tmpdir(), "rocketmq-iac-test-")));
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

/** A new folder with these files in it. Objects are written as JSON. */
export function folderWith(files: Record<string, Content> = {}) {
  return writeInto(mkdtempSync(path.join(scratch, "case-")), files);
}

export function fileWith(content: Content, name = "input") {
  return path.join(folderWith({ [name]: content }), name);
}
