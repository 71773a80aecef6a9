// Writes the schemas and the generated pages of the manual. With --check, it only says whether they are current.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { asJson } from "../lib/report/common";
import { referencePage, rulesPage } from "./pages";
import { generateSchemas } from "./schemas";

const schemas = generateSchemas();
const files = new Map([
  ...[...schemas].map(([name, schema]): [string, string] => [`schemas/${name}.schema.json`, asJson(schema)]),
  ["docs/rules.md", rulesPage()],
  ["docs/reference.md", referencePage(schemas)],
]);

for (const [file, content] of files) {
  if (!process.argv.includes("--check")) writeFileSync(file, content);
  else if (!existsSync(file) || readFileSync(file, "utf8") !== content) {
    console.error(`${file} is stale; run: npm run generate`);
    process.exitCode = 1;
  }
}
