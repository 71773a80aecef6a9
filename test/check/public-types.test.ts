import { readFileSync } from "node:fs";
import ts from "typescript";
import { defineRule, type Change } from "../../lib/validator";
import { terraform } from "../support/builders";
import { ROOT } from "../support/files";
import { checked } from "../support/verdicts";

/** The fields of an interface in the declarations that the build publishes for a file of the model. */
function publishedFields(file: string, name: string) {
  const source = readFileSync(`${ROOT}/lib/model/${file}`, "utf8");
  const { outputText } = ts.transpileDeclaration(source, { compilerOptions: { stripInternal: true } });
  return ts
    .createSourceFile(file, outputText, ts.ScriptTarget.Latest)
    .statements.filter(ts.isInterfaceDeclaration)
    .filter((declaration) => declaration.name.text === name)
    .flatMap(({ members }) => members.map((member) => (member.name as ts.Identifier).text))
    .sort();
}

test.each<[string, string, (change: Change) => object | undefined]>([
  ["Change", "topology.ts", (change) => change],
  ["Topology", "topology.ts", ({ after }) => after],
  ["Stack", "resource.ts", ({ stacks }) => stacks[0]],
  ["Resource", "resource.ts", ({ after }) => after.instances[0]?.resource],
])("the published %s has exactly the fields that a custom rule gets", (name, file, pick) => {
  let fields: string[] = [];
  const check = (change: Change) => ((fields = Object.keys(pick(change) ?? {})), []);
  checked(terraform(), { rules: [defineRule({ id: "ours", severity: "note", summary: "", explanation: "", check })] });
  expect(fields.sort()).toEqual(publishedFields(file, name));
});
