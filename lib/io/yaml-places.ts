import type { Event } from "js-yaml";
import { yaml } from "./lazy-modules";

/** Where a key or a list item starts, and what it holds. */
export interface Place {
  readonly offset: number;
  /** A single value, as it was typed. */
  readonly text?: string | undefined;
  readonly children?: Map<string, Place> | undefined;
}

export const MERGE_KEY = "<<";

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
    const event = events[index++] as Exclude<Event, { type: typeof EVENT_ID.DOCUMENT | typeof EVENT_ID.POP }>;
    const anchor = event.anchorStart < 0 ? undefined : text.slice(event.anchorStart, event.anchorEnd);
    if (event.type === EVENT_ID.ALIAS) return { ...anchors.get(anchor ?? ""), offset: event.anchorStart - 1 };
    const place =
      event.type === EVENT_ID.SCALAR
        ? { offset: includingQuote(text, event.valueStart), text: getScalarValue(text, event) }
        : { offset: event.start, children: readChildren(event.type === EVENT_ID.SEQUENCE) };
    if (anchor !== undefined) anchors.set(anchor, place);
    return place;
  };

  return index < 0 ? { offset: 0 } : read();
}

function includingQuote(text: string, start: number): number {
  return /["']/.test(text.charAt(start - 1)) ? start - 1 : Math.max(0, start);
}

/** The place of a key, which may come from a mapping that is merged in. */
export function childOf(place: Place, key: string): Place | undefined {
  const merged = place.children?.get(MERGE_KEY);
  const sources = merged?.children?.has("0") ? [...merged.children.values()] : [merged];
  return place.children?.get(key) ?? sources.map((source) => source && childOf(source, key)).find(Boolean);
}
