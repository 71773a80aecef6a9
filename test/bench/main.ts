// `npm run bench [TABLE]...` prints the tables of docs/speed.md.
import markdownTable from "markdown-table";
import { rmSync } from "node:fs";
import { actionTable } from "./action";
import { deployTable } from "./deploy";
import { commandTable, shapeTable } from "./growth";
import { liveTable } from "./live";
import { planTable, sourceTable, synthesisTable } from "./peers";
import type { Table } from "./table";
import { folder } from "./workspace";

const TABLES: Record<string, () => Table | Promise<Table>> = {
  source: sourceTable,
  plans: planTable,
  synthesis: synthesisTable,
  action: actionTable,
  deploy: deployTable,
  live: liveTable,
  commands: commandTable,
  shapes: shapeTable,
};

async function main(chosen: string[]) {
  try {
    for (const name of chosen.length > 0 ? chosen : Object.keys(TABLES)) {
      const table = TABLES[name];
      if (!table) throw new Error(`There is no table "${name}". Choose from: ${Object.keys(TABLES).join(", ")}`);
      console.log(`${markdownTable(await table())}\n`);
    }
  } finally {
    if (!process.env.BENCH_DIR) rmSync(folder, { recursive: true, force: true });
  }
}

void main(process.argv.slice(2));
