import { Lines } from "../../io/lines";
import type { Position } from "../../model/position";
import { cached } from "../../support/collections";
import type { Range, Source } from "../syntax/tree";

const linesBySource = new WeakMap<Source, Lines>();

export function positionOf({ source, start }: Range, mayQuote = true): Position {
  const position = cached(linesBySource, source, () => new Lines(source.text)).position(source.file, start, mayQuote);
  // A line of JSON that holds more than this one key may hold anything.
  const holdsMore = !/\.(tf|tofu|tfvars)$/.test(source.file) && (position.excerpt?.match(/":/g)?.length ?? 0) > 1;
  return holdsMore ? { ...position, excerpt: undefined } : position;
}

/** Such as `main.tf:3:1`. */
export function placeOf(range: Range): string {
  const { file, line, column } = positionOf(range, false);
  return `${file}:${line}:${column}`;
}
