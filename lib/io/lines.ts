import type { Position } from "../model/finding";

const LONGEST_EXCERPT = 160;
const SECRET_WORD = /pass(?:w|phrase)|pwd|secret|token|credential|webhook|(?:access|private|api)[_-]?key|:\/\/\S*@/i;

/** Turns offsets in a text into lines and columns. */
export class Lines {
  private readonly starts = [0];

  constructor(private readonly text: string) {
    for (const { index, 0: ending } of text.matchAll(/\r\n?|\n/g)) this.starts.push(index + ending.length);
  }

  at(offset: number): { line: number; column: number } {
    let low = 0;
    let high = this.starts.length - 1;
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if ((this.starts[middle] ?? 0) <= offset) low = middle;
      else high = middle - 1;
    }
    return { line: low + 1, column: offset - (this.starts[low] ?? 0) + 1 };
  }

  /** The line, unless it is too long to show or could hold a secret. */
  excerpt(line: number): string | undefined {
    const start = this.starts[line - 1];
    const end = this.starts[line] ?? this.text.length;
    if (start === undefined || end - start > LONGEST_EXCERPT) return undefined;
    const text = this.text.slice(start, end).trimEnd();
    return SECRET_WORD.test(text) ? undefined : text;
  }

  position(file: string, offset: number, mayQuote = true): Position {
    const { line, column } = this.at(offset);
    return { file, line, column, excerpt: mayQuote ? this.excerpt(line) : undefined };
  }
}
