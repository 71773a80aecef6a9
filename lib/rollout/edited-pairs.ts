import type { Pair } from "../inputs/pairing";
import { applyEdits } from "./apply-edits";
import type { Edit } from "./edit";
import { JsonEditor } from "./json-editor";

/** The stacks with the edits made, each still paired with what it had before. */
export function editedPairs(pairs: readonly Pair[], edits: readonly Edit[]): Pair[] {
  const editors = new Map<string, JsonEditor>();
  for (const { after, before } of pairs) {
    if (after.kind === "configuration")
      editors.set(after.name, new JsonEditor(after, before?.kind === "configuration" ? before : undefined));
  }
  applyEdits(edits, editors);
  if (edits.length > 0 && editors.size > 1) {
    const outputsRead = new Set([...editors.values()].flatMap((editor) => editor.outputsRead()));
    for (const editor of editors.values()) editor.restoreOutputs(outputsRead);
  }
  return pairs.map((pair) => ({
    ...pair,
    after: editors.get(pair.after.name)?.toInput() ?? pair.after,
    isRemoved: false,
  }));
}
