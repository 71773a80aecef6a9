import { mkdtempSync, rmdirSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { runCampaign, type Result } from "./campaign";
import { OUTCOMES } from "./comparison";
import { ENGINES, versionOf } from "./engine";
import { MODES } from "./inputs";
import { isMismatch } from "./trial";

const [count = 500, firstSeed = 1] = process.argv.slice(2).map(Number);
if (!Number.isInteger(count) || count < 1 || !Number.isInteger(firstSeed)) {
  console.error("Usage: tsx test/engines/run.ts [count] [first seed]");
  process.exit(2);
}

const folder = mkdtempSync(join(tmpdir(), "rocketmq-iac-mismatches-"));
const results: Result[] = [];
for (const result of runCampaign(ENGINES, count, firstSeed, folder)) {
  results.push(result);
  for (const { mode, outcome, detail } of checksOf(result).filter(isMismatch)) {
    console.log(`Seed ${result.seed}, ${result.engine}, ${mode}: ${outcome}: ${detail}`);
  }
}

console.log(`\n${count} distinct changes, seeds ${firstSeed} to ${results.at(-1)?.seed}`);
console.log(ENGINES.map(versionOf).join(", "));
const truths = [...new Set(results.map(truthOf))].sort();
printTable(truths, ENGINES, (truth, engine) => results.filter((r) => truthOf(r) === truth && r.engine === engine));
const checks = results.flatMap(checksOf);
printTable(OUTCOMES, MODES, (outcome, mode) => checks.filter((c) => c.outcome === outcome && c.mode === mode));

if (checks.some(isMismatch)) console.log(`The inputs of each mismatch are in ${folder}`);
else rmdirSync(folder);
process.exitCode = checks.some(({ outcome }) => outcome === "unsafe, missed") ? 1 : 0;

function checksOf(result: Result) {
  return "checks" in result ? result.checks : [];
}

function truthOf(result: Result): string {
  return "truth" in result ? result.truth : `rejected by ${result.rejection}`;
}

function printTable(
  rows: readonly string[],
  columns: readonly string[],
  cell: (row: string, column: string) => unknown[],
) {
  const counts = (row: string) => Object.fromEntries(columns.map((column) => [column, cell(row, column).length]));
  console.table(Object.fromEntries(rows.map((row) => [row, counts(row)])));
}
