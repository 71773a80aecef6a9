// Edits of HCL source that keep every other byte, and use the file's own line endings and indentation.
import type { TextEdit } from "../../model/fix";
import { endOfLine, indentationAt, lineEndingOf } from "../../io/text-edits";
import { isLocalSource } from "../config/module-loader";
import type { ModuleTree } from "../config/module-tree";
import type { Block, Body, Expression, Located, Range } from "../syntax/tree";

const INDENT = "  ";

/** Where something is written, if that is in an HCL file. */
export function hclRangeOf(node: Located | undefined): Range | undefined {
  const range = node?.range;
  return range && /\.(tf|tofu)$/.test(range.source.file) ? range : undefined;
}

export function textOf({ source, start, end }: Range): string {
  return source.text.slice(start, end);
}

/** Whether the module is the user's own, and not one that `terraform init` downloads. */
export function isOwnModule({ parent, call }: ModuleTree): boolean {
  return !parent || !call || (isLocalSource(call.source) && isOwnModule(parent));
}

function insertion({ source }: Range, offset: number, text: string): TextEdit {
  return { source, start: offset, end: offset, text: text.replaceAll("\n", lineEndingOf(source.text)) };
}

export function replacement({ source, start, end }: Range, text: string): TextEdit {
  return { source, start, end, text };
}

function indentationInside(body: Body, block: Range): string {
  const [first] = body.names();
  const range = first === undefined ? undefined : body.locate(first)?.range;
  return range ? indentationAt(range.source.text, range.start) : indentationAt(block.source.text, block.start) + INDENT;
}

/** Adds lines at the end of a block. Undefined for a block in JSON, or on one line, which can hold only one argument. */
export function addLines(block: Block, lines: readonly string[]): TextEdit | undefined {
  const range = hclRangeOf(block);
  if (!range) return undefined;
  const closingBrace = range.end - 1;
  const lineStart = closingBrace - indentationAt(range.source.text, closingBrace).length;
  if (range.source.text[lineStart - 1] !== "\n") return undefined;
  const indentation = indentationInside(block.body, range);
  return insertion(range, lineStart, `\n${lines.map((line) => `${indentation}${line}\n`).join("")}`);
}

/** New items go first, where no comment or missing comma can be in the way. */
function addItems(list: Expression, items: readonly string[]): TextEdit | undefined {
  const range = hclRangeOf(list);
  if (!range || list.kind !== "tuple") return undefined;
  const first = list.items[0]?.range;
  if (!first) return insertion(range, range.start + 1, items.join(", "));
  const { text } = range.source;
  const endOfFirstLine = endOfLine(text, range.start);
  const betweenLines = endOfFirstLine < first.start && !text.slice(range.start, endOfFirstLine).includes("/*");
  if (!betweenLines) return insertion(range, first.start, `${items.join(", ")}, `);
  return insertion(
    range,
    endOfFirstLine,
    items.map((item) => `\n${indentationAt(text, first.start)}${item},`).join(""),
  );
}

/** Adds addresses to a block's `depends_on`. Undefined when the block cannot be edited. */
export function addDependencies(block: Block, addresses: readonly string[]): TextEdit | undefined {
  const list = block.body.attribute("depends_on")?.expression;
  return list ? addItems(list, addresses) : addLines(block, [`depends_on = [${addresses.join(", ")}]`]);
}

/** Adds a top-level block below another. Undefined when that one is in JSON. */
export function addBlockAfter(block: Block | undefined, text: string): TextEdit | undefined {
  const range = hclRangeOf(block);
  if (!range) return undefined;
  const end = endOfLine(range.source.text, range.end);
  const opensComment = range.source.text.slice(range.end, end).includes("/*");
  return insertion(range, opensComment ? range.end : end, `\n\n${text}`);
}
