import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import ts from "typescript-eslint";

/** Each folder of lib, and the folders that it may import. */
const layers = {
  model: [],
  render: ["model"],
  readers: ["model", "render"],
  rules: ["model"],
  baseline: ["model", "readers"],
  check: ["model", "render", "readers", "rules", "baseline"],
  report: ["model"],
  constructs: ["model", "render", "readers", "rules", "baseline", "check", "report"],
  cli: ["model", "render", "readers", "rules", "baseline", "check", "report"],
};
const pureLayers = ["model", "render", "rules"];

function importRule(layer, { framework = false } = {}) {
  const forbidden = Object.keys(layers).filter((other) => other !== layer && !layers[layer].includes(other));
  const patterns = [
    { regex: `^(\\.\\./)+(${forbidden.join("|")})(/|$)`, message: `lib/${layer} may import: ${layers[layer]}.` },
    !framework && { regex: "^cdkt[fn](/|$)", message: "Only lib/constructs/framework.ts imports the framework." },
    layer !== "constructs" && { regex: "^constructs$", message: "Only lib/constructs imports constructs." },
    layer !== "baseline" && { regex: "child_process$", message: "Only lib/baseline starts processes." },
    pureLayers.includes(layer) && { regex: "^node:", message: `lib/${layer} is pure.` },
  ];
  return { "no-restricted-imports": ["error", { patterns: patterns.filter(Boolean) }] };
}

export default defineConfig(
  globalIgnores(["dist", "**/cdktf.out", ".tools", "coverage"]),
  js.configs.recommended,
  ts.configs.strict,
  { rules: { "@typescript-eslint/no-unused-vars": ["error", { ignoreRestSiblings: true }] } },
  { files: ["*.js"], languageOptions: { sourceType: "commonjs" } },
  {
    files: ["{lib,scripts,examples}/**/*.ts"],
    extends: [ts.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: { "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }] },
  },
  {
    files: ["test/**/*.ts"],
    rules: { "@typescript-eslint/no-explicit-any": "off", "@typescript-eslint/no-dynamic-delete": "off" },
  },
  Object.keys(layers).map((layer) => ({ files: [`lib/${layer}/**/*.ts`], rules: importRule(layer) })),
  { files: ["lib/constructs/framework.ts"], rules: importRule("constructs", { framework: true }) },
);
