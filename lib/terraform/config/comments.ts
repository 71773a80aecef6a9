import { append } from "../../support/collections";
import { commentsOf } from "../syntax/parse";
import { errorAt } from "../syntax/syntax-error";
import type { Range } from "../syntax/tree";
import { readComment, type BlockComment } from "./comment-settings";
import type { ParsedFile } from "./module-files";

const MARKER = /^(?:#+|\/\/|\/\*+)\s*rocketmq[-_]iac\s*:/i;
const COMMENT_SIGNS = /^(?:#+|\/\/)|\*\/$/g;

/** A block that a comment can be about. */
interface Owner {
  readonly address: string;
  readonly type: string;
  readonly range: Range;
}

function ownersIn({ body }: ParsedFile): Owner[] {
  const resources = body.blocks("resource", 2).filter(({ labels }) => labels[0]?.startsWith("alicloud_"));
  return [...resources, ...body.blocks("module", 1)]
    .flatMap(({ type, labels, range }) => {
      const names = type === "module" ? [type, ...labels] : labels;
      return range ? [{ address: names.join("."), type: names[0] ?? "", range }] : [];
    })
    .sort((a, b) => a.range.start - b.range.start);
}

/** Comments with nothing but white space between them. */
function runsOf(comments: readonly Range[], text: string): Range[][] {
  const runs: Range[][] = [];
  for (const comment of comments) {
    const run = runs.at(-1);
    if (run && text.slice(run.at(-1)?.end, comment.start).trim() === "") run.push(comment);
    else runs.push([comment]);
  }
  return runs;
}

function bracketsLeftOpen(text: string): number {
  const unquoted = text.replace(/"(?:[^"\\]|\\.)*"/g, "");
  return unquoted.split(/[{[]/).length - unquoted.split(/[}\]]/).length;
}

/** Our comments in a run. One goes on over the next lines until its brackets are closed. */
function markedIn(run: readonly Range[], text: string): { range: Range; content: string }[] {
  const found: { range: Range; content: string }[] = [];
  let open = 0;
  for (const range of run) {
    const line = text.slice(range.start, range.end);
    const content = line.replace(MARKER, "").replace(COMMENT_SIGNS, "");
    const last = found.at(-1);
    if (MARKER.test(line)) {
      found.push({ range, content });
      open = bracketsLeftOpen(content);
    } else if (last && open > 0) {
      last.content += `\n ${content}`;
      open += bracketsLeftOpen(content);
    }
  }
  return found;
}

/** The `# rocketmq-iac:` comments of a module, by the address of the block that they stand above or in. */
export function commentsIn(files: readonly ParsedFile[]): Map<string, BlockComment[]> {
  const comments = new Map<string, BlockComment[]>();
  for (const file of files) {
    const { label, text } = file;
    if (text === undefined || !/rocketmq[-_]iac\s*:/i.test(text)) continue;
    const owners = ownersIn(file);
    let next = 0;
    for (const run of runsOf(commentsOf(label, text), text)) {
      const end = run.at(-1)?.end ?? 0;
      for (const { range, content } of markedIn(run, text)) {
        const lineStart = text.lastIndexOf("\n", range.start);
        while ((owners[next]?.range.end ?? Infinity) <= lineStart) next++;
        const owner = owners[next];
        if (!owner || text.slice(end, owner.range.start).trim() !== "")
          throw errorAt(
            { range },
            label,
            "a rocketmq-iac comment must stand right above or inside a RocketMQ resource or a module block",
          );
        append(comments, owner.address, readComment(range, content, owner.type));
      }
    }
  }
  return comments;
}
