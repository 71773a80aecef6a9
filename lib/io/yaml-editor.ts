import type { Position } from "../model/position";
import { yaml } from "./lazy-modules";
import { Lines } from "./lines";
import type { TextEdit } from "../model/fix";
import { endOfLine, indentationAt, lineEndingOf } from "./text-edits";
import { placesOf, type Place } from "./yaml-places";

/** Adds keys to a YAML or JSON file, and keeps every other byte. */
export class YamlEditor {
  /** Each key whose value is used in one place only, by line and column. */
  private readonly keys = new Map<string, { name: string; place: Place }>();

  constructor(private readonly source: TextEdit["source"]) {
    const events = yaml().parseEvents(source.text, {});
    const lines = new Lines(source.text);
    const parents = [placesOf(source.text, events)];
    for (const { children = new Map<string, Place>() } of parents) {
      for (const [name, place] of children) {
        if (place.isShared) continue;
        const { line, column } = lines.at(place.offset);
        this.keys.set(`${line}:${column}`, { name, place });
        parents.push(place);
      }
    }
  }

  /** Adds a key to the mapping under the key `parent`, which is at that position. Undefined when that is not safe. */
  addKey({ line, column }: Position, parent: string, key: string, value: string): TextEdit | undefined {
    const { name, place } = this.keys.get(`${line}:${column}`) ?? {};
    if (name !== parent || !place || place.children?.has(key)) return undefined;
    const { text } = this.source;
    const isJson = text[place.offset] === '"';
    const written = isJson || !/^[\w.-]+$/.test(value) ? JSON.stringify(value) : value;
    const entry = `${isJson ? JSON.stringify(key) : key}: ${written}`;
    return place.children ? this.addToMapping(place, entry) : this.addToEmpty(place, entry);
  }

  private addToMapping({ valueOffset, children }: Place, entry: string): TextEdit {
    const { text } = this.source;
    const [first] = children?.values() ?? [];
    if (!first) return this.insertion(valueOffset + 1, ` ${entry} `);
    const isFlow = text[valueOffset] === "{";
    const indentation = indentationAt(text, first.offset);
    const startsLine = text[first.offset - indentation.length - 1] === "\n";
    const separator = startsLine ? lineEndingOf(text) + indentation : " ";
    return this.insertion(first.offset, `${entry}${isFlow ? "," : ""}${separator}`);
  }

  /** For a key with nothing after it but a comment. */
  private addToEmpty({ offset }: Place, entry: string): TextEdit | undefined {
    const { text } = this.source;
    const [key] = /^[^:#]+:(?=\s*$|\s+#)/.exec(text.slice(offset, endOfLine(text, offset))) ?? [];
    return key === undefined ? undefined : this.insertion(offset + key.length, ` { ${entry} }`);
  }

  private insertion(offset: number, text: string): TextEdit {
    return { source: this.source, start: offset, end: offset, text };
  }
}
