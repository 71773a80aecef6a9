import type { AliasEvent, Event, MappingEvent, ScalarEvent, SequenceEvent } from "js-yaml";
import { yaml } from "./lazy-modules";

/** Where a key or a list item starts, and what it holds. */
export interface Place {
  readonly offset: number;
  /** Where the value of a key starts. */
  readonly valueOffset: number;
  /** The value has an anchor or is an alias, so it may stand in other places too. */
  readonly isShared: boolean;
  /** A single value, as it was typed. */
  readonly text?: string | undefined;
  readonly children?: Map<string, Place> | undefined;
}

type ValueEvent = AliasEvent | MappingEvent | ScalarEvent | SequenceEvent;

const MERGE_KEY = "<<";

/** The places in the first mapping of a YAML text. */
export function placesOf(text: string, events: readonly Event[]): Place {
  const { getScalarValue, EVENT_ID } = yaml();
  const anchors = new Map<string, Place>();
  let index = events.findIndex((event) => event.type === EVENT_ID.MAPPING);

  const readChildren = (isList: boolean): Map<string, Place> => {
    const children = new Map<string, Place>();
    while (index < events.length && events[index]?.type !== EVENT_ID.POP) {
      const first = read();
      if (isList) children.set(String(children.size), first);
      else children.set(first.text ?? "", { ...read(), offset: first.offset });
    }
    index++;
    return children;
  };

  const read = (): Place => {
    const event = events[index++] as ValueEvent;
    const anchor = event.anchorStart < 0 ? undefined : text.slice(event.anchorStart, event.anchorEnd);
    const offset = offsetOf(text, event);
    const start = { offset, valueOffset: offset, isShared: anchor !== undefined };
    if (event.type === EVENT_ID.ALIAS) return { ...anchors.get(anchor ?? ""), ...start };
    const place =
      event.type === EVENT_ID.SCALAR
        ? { ...start, text: getScalarValue(text, event) }
        : { ...start, children: readChildren(event.type === EVENT_ID.SEQUENCE) };
    if (anchor !== undefined) anchors.set(anchor, place);
    return place;
  };

  return index < 0 ? { offset: 0, valueOffset: 0, isShared: false } : read();
}

/** Where a value starts, with the star of an alias or the quote of a string. */
function offsetOf(text: string, event: ValueEvent): number {
  if ("start" in event) return event.start;
  if (!("valueStart" in event)) return event.anchorStart - 1;
  return /["']/.test(text.charAt(event.valueStart - 1)) ? event.valueStart - 1 : Math.max(0, event.valueStart);
}

/** The place of a key, which may come from a mapping that is merged in. */
export function childOf(place: Place, key: string): Place | undefined {
  const merged = place.children?.get(MERGE_KEY);
  const sources = merged?.children?.has("0") ? [...merged.children.values()] : [merged];
  return place.children?.get(key) ?? sources.map((source) => source && childOf(source, key)).find(Boolean);
}
