import { InvalidArgumentError } from "commander";

export function wholeNumber(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError("It must be a whole number.");
  return Number(text);
}

/** Prints how many items there are for each pair of a row and a column. */
export function printCounts(
  rows: readonly string[],
  columns: readonly string[],
  items: [row: string, column: string][],
) {
  const zeros = () => Object.fromEntries(columns.map((column) => [column, 0]));
  const table = Object.fromEntries(rows.map((row) => [row, zeros()]));
  for (const [row, column] of items) {
    const counts = (table[row] ??= zeros());
    counts[column] = (counts[column] ?? 0) + 1;
  }
  console.table(table);
}
