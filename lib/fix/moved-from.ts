import type { AddressChange } from "../analysis/address-changes";
import { disk, readText } from "../io/files";
import { YamlEditor } from "../io/yaml-editor";
import type { Proposal } from "./proposal";

/** A `movedFrom` key for each address change of one manifest. */
export function movedFromFixes(changes: readonly AddressChange[], file: string): Proposal[] {
  if (changes.length === 0 || disk.kindOf(file) !== "file") return [];
  const editor = new YamlEditor({ file, text: readText(disk, file) });
  return changes.flatMap(({ subject, successor }) => {
    const position = successor.stack.locate?.(successor.address);
    const edit = position?.file === file && editor.addKey(position, subject.name, "movedFrom", subject.address);
    return edit ? [{ subject, description: "Add movedFrom", edit }] : [];
  });
}
