import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";

export type Content = string | Uint8Array | object;
export type Files = Record<string, Content>;

/** Writes these files below the folder. Objects are written as JSON. */
export function writeInto(folder: string, files: Files) {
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
