import path from "node:path";
import { readText, type Files } from "./files";
import type { EditedFile } from "./text-edits";

/** Some files with new text, in memory, over the files that they were read from. */
export class FileOverlay implements Files {
  private readonly original: Files;
  /** By absolute path. A file may be new. */
  private readonly texts: ReadonlyMap<string, string>;

  /** Edits of files that are already edited add to those. */
  constructor(files: Files, texts: ReadonlyMap<string, string>) {
    const earlier = files instanceof FileOverlay ? files : undefined;
    this.original = earlier?.original ?? files;
    const added = [...texts].map(([file, text]) => [path.resolve(file), text] as const);
    this.texts = new Map([...(earlier?.texts ?? []), ...added]);
  }

  editedFiles(): EditedFile[] {
    return [...this.texts].map(([file, after]) => {
      return { file, before: this.original.kindOf(file) ? readText(this.original, file) : "", after };
    });
  }

  kindOf(file: string): "file" | "folder" | undefined {
    return this.texts.has(path.resolve(file)) ? "file" : this.original.kindOf(file);
  }

  list(folder: string): string[] {
    const edited = [...this.texts.keys()].filter((file) => path.dirname(file) === path.resolve(folder));
    return [...new Set([...this.original.list(folder), ...edited.map((file) => path.basename(file))])];
  }

  bytes(file: string): Uint8Array {
    const text = this.texts.get(path.resolve(file));
    return text === undefined ? this.original.bytes(file) : Buffer.from(text);
  }

  label(file: string): string {
    return this.original.label(file);
  }
}
