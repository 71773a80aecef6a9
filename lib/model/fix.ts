/** Puts `text` in place of `source.text.slice(start, end)`. */
export interface TextEdit {
  readonly source: { readonly file: string; readonly text: string };
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

/** An edit of the user's file that removes a finding and changes nothing in the cloud. */
export interface Fix {
  readonly description: string;
  /** Several fixes may share one edit, such as those for the keys of one block. */
  readonly edit: TextEdit;
  /** Where the edit starts and ends, counted from 1. */
  readonly region: {
    readonly startLine: number;
    readonly startColumn: number;
    readonly endLine: number;
    readonly endColumn: number;
  };
}
