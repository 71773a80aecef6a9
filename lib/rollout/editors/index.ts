import type { Pair } from "../../inputs/pairing";
import { JsonEditor } from "./json-editor";
import { isSource, SourceEditor } from "./source-editor";
import type { StackEditor } from "./stack-editor";

/** Editors, by the names of their stacks. A stack that cannot be edited has none. */
export type Editors = ReadonlyMap<string, StackEditor>;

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

/** Edits copies of the stacks, and returns each copy paired with the baseline of its stack. */
export function editStacks(pairs: readonly Pair[], edit: (editors: Editors) => void): Pair[] {
  const editors = new Map<string, StackEditor>();
  for (const pair of pairs) {
    const editor = editorFor(pair);
    if (editor) editors.set(pair.after.name, editor);
  }
  edit(editors);
  restoreOutputs([...editors.values()].filter((editor) => editor instanceof JsonEditor));
  return pairs.map((pair) => ({
    ...pair,
    after: editors.get(pair.after.name)?.toInput() ?? pair.after,
    isRemoved: false,
  }));
}
