import { Lines } from "../../io/lines";
import { InputError } from "../../support/input-error";
import type { Located, Source } from "./tree";

/** How deep blocks, brackets, templates and conditionals may be nested. */
export const DEEPEST_NESTING = 200;

export class TerraformSyntaxError extends InputError {
  constructor(
    place: string,
    readonly reason: string,
  ) {
    super(place, reason);
  }
}

export function errorAtOffset(source: Source, offset: number, cause: string): InputError {
  const { line, column } = new Lines(source.text).at(offset);
  return new TerraformSyntaxError(`${source.file}:${line}:${column}`, cause);
}

/** An error that names the line and column, or only the file when there is no text. */
export function errorAt({ range }: Located, file: string, cause: string): InputError {
  return range ? errorAtOffset(range.source, range.start, cause) : new InputError(file, cause);
}
