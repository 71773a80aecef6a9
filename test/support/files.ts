import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";

export const ROOT = path.resolve(__dirname, "../..");
export const RECORDINGS = path.join(ROOT, "test/fixtures/recordings");

const scratch = realpathSync(mkdtempSync(path.join(tmpdir(), "rocketmq-iac-test-")));
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

type Content = string | Uint8Array | object;

export function writeInto(folder: string, files: Record<string, Content>) {
  for (const [name, content] of Object.entries(files)) {
    const file = path.join(folder, name);
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(
      file,
      typeof content === "string" || ArrayBuffer.isView(content)
        ? (content as string)
        : JSON.stringify(content, null, 2),
    );
  }
  return folder;
}

/** A new folder with these files in it. Objects are written as JSON. */
export function folderWith(files: Record<string, Content> = {}) {
  return writeInto(mkdtempSync(path.join(scratch, "case-")), files);
}

export function fileWith(content: Content, name = "input") {
  return path.join(folderWith({ [name]: content }), name);
}
