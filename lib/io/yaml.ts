import type { Event } from "js-yaml";
import { lazy } from "../support/collections";
import type { Position } from "../model/finding";
import { InputError } from "../support/input-error";
import { figure } from "../support/words";
import type { Path } from "./mistake";
import { yaml } from "./lazy-modules";
import { LIMITS, megabytes } from "./limits";
import { Lines } from "./lines";

/** Where a key or a list item starts, and what is inside it. */
interface Place {
  readonly offset: number;
  readonly children?: Map<string, Place> | undefined;
}

const MERGE_KEY = "<<";
/** A line in these may hold a password or a backend's credentials under any key. */
const PRIVATE_SECTIONS: readonly unknown[] = ["accounts", "backend", "provider"];

export function isPrivate(path: Path): boolean {
  return PRIVATE_SECTIONS.includes(path[0]) || path[2] === "accounts" || path.includes("webhook");
}

/** The number of values in the document with every alias written out. */
function expandedSize(value: unknown, sizes: Map<object, number>): number {
  if (typeof value !== "object" || value === null) return 1;
  let size = sizes.get(value);
  if (size === undefined) {
    sizes.set(value, Infinity);
    size = 1;
    for (const child of Object.values(value)) size += expandedSize(child, sizes);
    sizes.set(value, size);
  }
  return size;
}

function load(file: string, text: string): unknown[] {
  const { loadAll, CORE_SCHEMA, mergeTag, YAMLException } = yaml();
  const schema = CORE_SCHEMA.withTags(mergeTag);
  try {
    return loadAll(text, { schema, maxDepth: LIMITS.nesting, maxTotalMergeKeys: LIMITS.aliasedValues });
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    // A reason may quote an alias or a tag, and an unquoted password can look like either.
    const reason = error.reason.replace(/\s*(["!]|: ).*/s, "");
    const hint = text.includes("\u00A0") ? "; it has a no-break space, which YAML does not take for a space" : "";
    const where = error.mark ? `${file}:${error.mark.line + 1}:${error.mark.column + 1}` : file;
    throw new InputError(where, `it cannot be read as YAML: ${reason}${hint}`);
  }
}

function placesOf(text: string): Place {
  const { parseEvents, getScalarValue, EVENT_ID } = yaml();
  const events = parseEvents(text, { maxDepth: LIMITS.nesting });
  const anchors = new Map<string, Place>();
  let index = events.findIndex((event) => event.type === EVENT_ID.MAPPING);
  const read = (): Place => {
    const event = events[index++] as Exclude<Event, { type: typeof EVENT_ID.DOCUMENT | typeof EVENT_ID.POP }>;
    const anchor = event.anchorStart < 0 ? undefined : text.slice(event.anchorStart, event.anchorEnd);
    if (event.type === EVENT_ID.ALIAS) return { ...anchors.get(anchor ?? ""), offset: event.anchorStart - 1 };
    if (event.type === EVENT_ID.SCALAR) {
      const isQuoted = `"'`.includes(text.charAt(event.valueStart - 1) || " ");
      return { offset: Math.max(0, event.valueStart - Number(isQuoted)) };
    }
    const children = new Map<string, Place>();
    for (let key = events[index]; key && key.type !== EVENT_ID.POP; key = events[index]) {
      const first = read();
      if (event.type === EVENT_ID.SEQUENCE) children.set(String(children.size), first);
      else
        children.set(key.type === EVENT_ID.SCALAR ? getScalarValue(text, key) : "", {
          ...read(),
          offset: first.offset,
        });
    }
    index++;
    const place = { offset: event.start, children };
    if (anchor !== undefined) anchors.set(anchor, place);
    return place;
  };
  return index < 0 ? { offset: 0 } : read();
}

function childOf(place: Place, key: string): Place | undefined {
  const merged = place.children?.get(MERGE_KEY);
  const sources = merged?.children?.has("0") ? [...merged.children.values()] : [merged];
  return place.children?.get(key) ?? sources.map((source) => source && childOf(source, key)).find(Boolean);
}

/** A YAML or JSON file that people write. Positions are worked out only if a finding needs one. */
export class YamlFile {
  readonly data: unknown;
  private readonly lines = lazy(() => new Lines(this.text));
  private readonly root = lazy(() => placesOf(this.text));

  constructor(
    readonly file: string,
    private readonly text: string,
  ) {
    if (text.length > LIMITS.yamlBytes) {
      throw new InputError(file, `it is larger than the limit of ${megabytes(LIMITS.yamlBytes)} for YAML`);
    }
    if (text.includes("\uFFFD")) {
      const { line, column } = this.lines().at(text.indexOf("\uFFFD"));
      throw new InputError(`${file}:${line}:${column}`, "it is not UTF-8 text; save it as UTF-8");
    }
    const documents = load(file, text).filter((document) => document !== null);
    if (documents.length > 1)
      throw new InputError(file, "it holds several YAML documents; put each in a file of its own");
    this.data = documents[0];
    if (text.includes("*") && expandedSize(this.data, new Map()) > text.length + LIMITS.aliasedValues) {
      throw new InputError(file, `its aliases add more than the limit of ${figure(LIMITS.aliasedValues)} values`);
    }
  }

  /** The position of the path, or of as much of it as the file has. */
  locate(path: Path): Position {
    let place = this.root();
    for (const key of path) {
      const child = childOf(place, String(key));
      if (!child) break;
      place = child;
    }
    const position = this.lines().position(this.file, place.offset, !isPrivate(path));
    return position.excerpt?.includes("accounts") ? { ...position, excerpt: undefined } : position;
  }
}
