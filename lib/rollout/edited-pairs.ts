import type { Pair } from "../inputs/pairing";
import { applyEdits } from "./apply-edits";
import type { Edit } from "./edit";
import { JsonEditor } from "./json-editor";
import { isSource, SourceEditor } from "./source-editor";
import type { StackEditor } from "./stack-editor";

function editorFor({ after, before, isOtherStack }: Pair): StackEditor | undefined {
  if (after.kind !== "configuration" || isOtherStack) return undefined;
  if (isSource(after)) return new SourceEditor(after);
  return new JsonEditor(after, before?.kind === "configuration" ? before : undefined);
}

function restoreOutputs(editors: readonly JsonEditor[]): void {
  if (editors.length < 2) return;
  const outputsRead = new Set(editors.flatMap((editor) => editor.outputsRead()));
  for (const editor of editors) editor.restoreOutputs(outputsRead);
}

/** The stacks with the edits made, each still paired with what it had before. */
export function editedPairs(pairs: readonly Pair[], edits: readonly Edit[]): Pair[] {
  const editors = new Map<string, StackEditor>();
  for (const pair of pairs) {
    const editor = editorFor(pair);
    if (editor) editors.set(pair.after.name, editor);
  }
  applyEdits(edits, editors);
  restoreOutputs([...editors.values()].filter((editor) => editor instanceof JsonEditor));
  return pairs.map((pair) => ({
    ...pair,
    after: editors.get(pair.after.name)?.toInput() ?? pair.after,
    isRemoved: false,
  }));
}
