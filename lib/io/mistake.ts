/** The keys and list indexes that lead to a value in a file. */
export type Path = readonly (string | number)[];

/** Something that is wrong at one place in a manifest or in the configuration. */
export interface Mistake {
  readonly path: Path;
  readonly message: string;
  readonly help: string;
}
