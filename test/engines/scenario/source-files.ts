import path from "node:path";
import type { Files } from "../../support/write-files";
import { hclFiles } from "./hcl";
import type { Scenario } from "./scenario";

/** The files of one side of a change, by their path from the root module. */
export function sourceFiles(scenario: Scenario, side: "before" | "after", language = scenario.language): Files {
  const files: Files = {};
  for (const [folder, module] of Object.entries(scenario[side])) {
    const own = language === "hcl" ? hclFiles(module, scenario.hasDynamicBlocks) : { "main.tf.json": module };
    for (const [name, content] of Object.entries(own)) files[path.join(folder, name)] = content;
  }
  return files;
}
