const MEGABYTE = 1024 * 1024;

/** Past these, input is refused. `docs/inputs.md` states them. */
export const LIMITS = {
  /** Just below the longest string that Node can hold. */
  fileBytes: 500 * MEGABYTE,
  yamlBytes: 64 * MEGABYTE,
  nesting: 500,
  /** What YAML aliases and merges may add to a document, counted in values. */
  aliasedValues: 2_000_000,
  /** Instances made by `count` and `for_each` in one configuration. */
  expandedResources: 1_000_000,
} as const;

export function megabytes(bytes: number): string {
  return `${bytes / MEGABYTE} MB`;
}
