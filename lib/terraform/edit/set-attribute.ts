import { indentationAt, lineEndingOf } from "../../io/text-edits";
import type { TextEdit } from "../../model/fix";
import type { Block, Range } from "../syntax/tree";
import { addLines, hclRangeOf, replacement, textOf } from "./hcl-edits";

function nestedBlock({ body }: Block, type: string): Block | undefined {
  const dynamic = body.blocks("dynamic", 1).find(({ labels }) => labels[0] === type);
  return body.blocks(type, 0)[0] ?? dynamic?.body.blocks("content", 0)[0];
}

/** The innermost block on the path that exists, and the rest of the path. */
function descend(block: Block, path: readonly string[]): [Block, readonly string[]] {
  const [type = "", ...rest] = path;
  const inner = rest.length > 0 ? nestedBlock(block, type) : undefined;
  return inner ? descend(inner, rest) : [block, path];
}

/** Where an attribute's expression is written. The path leads through nested blocks to the attribute. */
export function expressionAt(outer: Block, path: readonly string[]): Range | undefined {
  const [{ body }, [name = "", ...rest]] = descend(outer, path);
  return rest.length === 0 ? hclRangeOf(body.attribute(name)?.expression) : undefined;
}

function linesFor([name, ...rest]: readonly string[], expression: string): string[] {
  if (rest.length === 0) return [`${name} = ${expression}`];
  return [`${name} {`, ...linesFor(rest, expression).map((line) => `  ${line}`), "}"];
}

/** A block on one line can hold only one attribute, so it is written again on several. */
function rewriteOnSeveralLines(block: Block, lines: readonly string[]): TextEdit | undefined {
  const range = hclRangeOf(block);
  if (!range) return undefined;
  const { source, start, end } = range;
  const existing = block.body.attributes().flatMap((attribute) => attribute.range ?? []);
  const header = source.text.slice(start, existing[0]?.start ?? end - 1).trimEnd();
  const inner = [...existing.map(textOf), ...lines].map((line) => `  ${line}`);
  return replacement(
    range,
    [header, ...inner, "}"].join(lineEndingOf(source.text) + indentationAt(source.text, start)),
  );
}

/** Sets an attribute, and adds it or the blocks on its path where they are missing. Undefined for a block in JSON. */
export function setAttribute(outer: Block, path: readonly string[], expression: string): TextEdit | undefined {
  const written = expressionAt(outer, path);
  if (written) return replacement(written, expression);
  const [block, missing] = descend(outer, path);
  const lines = linesFor(missing, expression);
  return addLines(block, lines) ?? rewriteOnSeveralLines(block, lines);
}
