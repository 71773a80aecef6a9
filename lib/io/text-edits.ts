import path from "node:path";
import type { TextEdit } from "../model/fix";
import { groupBy, indexBy } from "../support/collections";
import { InputError } from "../support/input-error";
import { disk } from "./files";
import { diff } from "./lazy-modules";
import { repositoryAround } from "./paths";

export interface EditedFile {
  readonly file: string;
  readonly before: string;
  readonly after: string;
}

const BYTE_ORDER_MARK = "\uFEFF";

export function lineEndingOf(text: string): string {
  const end = text.indexOf("\n");
  return text[end - 1] === "\r" ? "\r\n" : "\n";
}

/** The text, ready to have lines added at its end. */
export function withFinalLineEnding(text: string): string {
  return text === "" || text.endsWith("\n") ? text : text + lineEndingOf(text);
}

/** The spaces and tabs at the start of the line that holds an offset. */
export function indentationAt(text: string, offset: number): string {
  const lineStart = offset === 0 ? 0 : text.lastIndexOf("\n", offset - 1) + 1;
  return /^[ \t]*/.exec(text.slice(lineStart, offset))?.[0] ?? "";
}

/** The offset of the line ending after an offset, or the end of the text. */
export function endOfLine(text: string, offset: number): number {
  const end = text.indexOf("\n", offset);
  if (end < 0) return text.length;
  return text[end - 1] === "\r" ? end - 1 : end;
}

function withEdits(before: string, edits: readonly TextEdit[]): string {
  const distinct = indexBy(edits, ({ start, end, text }) => `${start} ${end} ${text}`);
  const inOrder = [...distinct.values()].sort((a, b) => a.start - b.start || a.end - b.end);
  let after = "";
  let position = 0;
  for (const { source, start, end, text } of inOrder) {
    if (start < position) throw new Error(`two edits of ${source.file} overlap`);
    after += before.slice(position, start) + text;
    position = end;
  }
  return after + before.slice(position);
}

/** Each file with its edits made. An edit that is given twice is made once. */
export function editedFiles(edits: readonly TextEdit[]): EditedFile[] {
  return [...groupBy(edits, ({ source }) => source.file)].map(([file, ofFile]) => {
    const before = ofFile[0]?.source.text ?? "";
    return { file, before, after: withEdits(before, ofFile) };
  });
}

const ENCODERS: readonly ((text: string) => Buffer)[] = [
  (text) => Buffer.from(text),
  (text) => Buffer.from(BYTE_ORDER_MARK + text),
  (text) => Buffer.from(BYTE_ORDER_MARK + text, "utf16le"),
  (text) => Buffer.from(BYTE_ORDER_MARK + text, "utf16le").swap16(),
];

/** The edited file in the encoding that it has on the disk, so that no byte outside the edits changes. */
export function bytesOf({ file, before, after }: EditedFile): Buffer {
  const onDisk = disk.bytes(file);
  const encode = ENCODERS.find((each) => each(before).equals(onDisk));
  if (encode) return encode(after);
  const cause = "it is not UTF-8 text, or it changed just now, so it was not edited; save it as UTF-8 and try again";
  throw new InputError(disk.label(file), cause);
}

function diffOfFile({ file, before, after }: EditedFile, context: number): string {
  const name = path.relative(repositoryAround(path.dirname(file)) ?? ".", file).replaceAll(path.sep, "/");
  const isNew = !disk.kindOf(file);
  const hasMark = !isNew && Buffer.from(disk.bytes(file).subarray(0, 3)).toString() === BYTE_ORDER_MARK;
  const mark = hasMark ? BYTE_ORDER_MARK : "";
  const oldName = isNew ? "/dev/null" : `a/${name}`;
  const options = { context, headerOptions: diff().FILE_HEADERS_ONLY };
  const patch = diff().createTwoFilesPatch(
    oldName,
    `b/${name}`,
    mark + before,
    mark + after,
    undefined,
    undefined,
    options,
  );
  return `diff --git a/${name} b/${name}\n${isNew ? "new file mode 100644\n" : ""}${patch}`;
}

/** A diff that `git apply` takes. In a repository its paths start at the top, as in Git's own diffs. */
export function diffOf(files: readonly EditedFile[], contextLines = 3): string {
  // Git refuses the whole diff when a file in it has no change.
  const changed = files.filter(({ before, after }) => before !== after);
  return changed.map((file) => diffOfFile(file, contextLines)).join("");
}
