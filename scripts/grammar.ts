import { transformSync } from "esbuild";
import { readFileSync } from "node:fs";
import { generate } from "peggy";

/** The parser for HCL, as a CommonJS module that needs nothing else. */
export function compileGrammar(): string {
  const file = "lib/terraform/syntax/hcl.peggy";
  const parser = generate(readFileSync(file, "utf8"), {
    grammarSource: file,
    allowedStartRules: ["File", "LoneExpression", "LoneTemplate", "TemplateTokens"],
    format: "commonjs",
    output: "source",
  });
  return transformSync(parser, { minify: true, format: "cjs" }).code;
}
