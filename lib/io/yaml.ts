import type { Event } from "js-yaml";
import { lazy } from "../support/collections";
import type { Position } from "../model/finding";
import { InputError } from "../support/input-error";
import { figure } from "../support/words";
import type { Path } from "./mistake";
import { yaml } from "./lazy-modules";
import { LIMITS, megabytes } from "./limits";
import { Lines } from "./lines";
import { childOf, placesOf, type Place } from "./yaml-places";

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

/** Every key is a name. Left to itself, YAML would read the key `007` as 7, and `Null` as nothing. */
function keepKeysAsTyped(text: string, events: readonly Event[]): void {
  const { EVENT_ID, SCALAR_STYLE } = yaml();
  const open: { isMapping: boolean; count: number }[] = [];
  for (const event of events) {
    if (event.type === EVENT_ID.POP) {
      open.pop();
      continue;
    }
    const parent = open.at(-1);
    const isKey = parent !== undefined && parent.isMapping && parent.count++ % 2 === 0;
    if (event.type === EVENT_ID.SCALAR) {
      const isPlainKey = isKey && event.style === SCALAR_STYLE.PLAIN;
      if (isPlainKey && /^[\w+.~-]+$/.test(text.slice(event.valueStart, event.valueEnd))) {
        event.style = SCALAR_STYLE.SINGLE_QUOTED;
      }
    } else if (event.type !== EVENT_ID.ALIAS) {
      open.push({ isMapping: event.type === EVENT_ID.MAPPING, count: 0 });
    }
  }
}

function eventsOf(text: string): Event[] {
  return yaml().parseEvents(text, { maxDepth: LIMITS.nesting });
}

function load(file: string, text: string): unknown[] {
  const { constructFromEvents, CORE_SCHEMA, mergeTag, YAMLException } = yaml();
  const schema = CORE_SCHEMA.withTags(mergeTag);
  try {
    const events = eventsOf(text);
    keepKeysAsTyped(text, events);
    return constructFromEvents(events, { source: text, schema, maxTotalMergeKeys: LIMITS.aliasedValues });
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    // A reason may quote an alias or a tag, and an unquoted password can look like either.
    const reason = error.reason.replace(/\s*(["!]|: ).*/s, "");
    const hint = text.includes("\u00A0") ? "; it has a no-break space, which YAML does not take for a space" : "";
    const where = error.mark ? `${file}:${error.mark.line + 1}:${error.mark.column + 1}` : file;
    throw new InputError(where, `it cannot be read as YAML: ${reason}${hint}`);
  }
}

/** A YAML or JSON file that people write. Positions are worked out only if a finding needs one. */
export class YamlFile {
  readonly data: unknown;
  private readonly lines = lazy(() => new Lines(this.text));
  private readonly root = lazy(() => placesOf(this.text, eventsOf(this.text)));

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

  /** The single value at the path as it was typed: `007`, where `data` has the number 7. */
  textAt(path: Path): string | undefined {
    return path.reduce<Place | undefined>((place, key) => place && childOf(place, String(key)), this.root())?.text;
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
