import { errorAtOffset } from "./syntax-error";
import type { Range, Source } from "./tree";

const [TAB, NEWLINE, RETURN, SPACE, HASH, STAR, SLASH] = [9, 10, 13, 32, 35, 42, 47];

const ASCII_NAME = /[a-zA-Z_][\w-]*/y;
const NAME = /[\p{ID_Start}_][\p{ID_Continue}-]*/uy;
const QUOTED_TEXT = /[^"\\$%\r\n]*/y;
const TEMPLATE_TEXT = /[^$%\n]*/y;

/**
 * Finds where a run of characters ends, for hcl.peggy. Peggy takes one character at a time, which would be most of
 * the time of a parse. Each method gives back its start when there is no such run.
 */
export class Scanner {
  private readonly text: string;

  constructor(
    private readonly source: Source,
    /** Filled with each comment, by its offset. */
    private readonly comments?: Map<number, Range>,
  ) {
    this.text = source.text;
  }

  name(start: number): number {
    const end = this.endOf(ASCII_NAME, start);
    return this.text.charCodeAt(end) > 127 ? this.endOf(NAME, start) : end;
  }

  quotedText(start: number): number {
    return this.endOf(QUOTED_TEXT, start);
  }

  templateText(start: number): number {
    return this.endOf(TEMPLATE_TEXT, start);
  }

  /** Spaces, and comments that do not end the line. */
  spaces(start: number): number {
    for (let position = start; position < this.text.length;) {
      const code = this.text.charCodeAt(position);
      if (code === SPACE || code === TAB) position++;
      else if (code === SLASH && this.text.charCodeAt(position + 1) === STAR) position = this.blockComment(position);
      else return position;
    }
    return this.text.length;
  }

  /** Spaces, comments and line endings. */
  lines(start: number): number {
    let position = this.spaces(start);
    for (let end = this.lineEnd(position); end > position; end = this.lineEnd(position)) position = this.spaces(end);
    return position;
  }

  /** One line ending, or one comment that runs to the end of the line. */
  lineEnd(start: number): number {
    if (start >= this.text.length) return start;
    const code = this.text.charCodeAt(start);
    if (code === NEWLINE) return start + 1;
    if (code === RETURN) return this.text.charCodeAt(start + 1) === NEWLINE ? start + 2 : start;
    if (code !== HASH && !(code === SLASH && this.text.charCodeAt(start + 1) === SLASH)) return start;
    const newline = this.text.indexOf("\n", start);
    if (newline < 0) return this.comment(start, this.text.length);
    return this.comment(start, this.text.charCodeAt(newline - 1) === RETURN ? newline - 1 : newline);
  }

  private blockComment(start: number): number {
    const close = this.text.indexOf("*/", start + 2);
    if (close < 0) throw errorAtOffset(this.source, start, 'expected "*/" to close this comment');
    return this.comment(start, close + 2);
  }

  private comment(start: number, end: number): number {
    this.comments?.set(start, { source: this.source, start, end });
    return end;
  }

  private endOf(pattern: RegExp, start: number): number {
    pattern.lastIndex = start;
    return pattern.test(this.text) ? pattern.lastIndex : start;
  }
}
