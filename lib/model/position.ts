export interface Position {
  /** Relative to the working directory, with forward slashes. */
  readonly file: string;
  /**
   * From 1. It is 1 when the input has no line for the resource.
   * @asType integer
   * @minimum 1
   */
  readonly line: number;
  /**
   * From 1. Absent when the input has no line for the resource.
   * @asType integer
   * @minimum 1
   */
  readonly column?: number;
  /** The source line, unless it could hold a secret. */
  readonly excerpt?: string;
  /** The path of the construct that declared the resource. */
  readonly construct?: string;
  /** The block that uses the value, when the value was written elsewhere, such as in a tfvars file. */
  readonly related?: Position;
}

/** Finds the line that the user wrote for an address, and for one argument or prop of it. */
export type Locator = (address: string, at?: string) => Position | undefined;
