import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import ts from "typescript-eslint";

const base = ["support", "model", "service"];
const terraform = ["syntax", "eval", "config", "edit", "state", "graph", "predict", "plan"].map(
  (name) => `terraform/${name}`,
);
const readers = [...base, "io", ...terraform, "render", "manifest", "live"];
const checker = [...readers, "inputs", "topology", "analysis", "rules", "check"];

/** Each folder of lib, and the folders that it may import. CONTRIBUTING.md explains them. */
const layers = {
  support: [],
  model: ["support"],
  service: ["support", "model"],
  io: ["support", "model"],
  // Each part of terraform may import those before it.
  ...Object.fromEntries(terraform.map((name, index) => [name, [...base, "io", ...terraform.slice(0, index)]])),
  render: [...base, "terraform/syntax"],
  manifest: [...base, "io", ...terraform, "render"],
  live: [...base, "io", ...terraform],
  inputs: readers,
  topology: base,
  analysis: base,
  rules: [...base, "analysis"],
  report: base,
  check: checker,
  rollout: checker,
  adopt: checker,
  fix: checker,
  init: [...base, "io"],
  deploy: [...checker, "rollout", "report"],
  constructs: [...checker, "report"],
  cli: [...checker, "rollout", "adopt", "fix", "init", "deploy", "report"],
};
const pureLayers = ["support", "model", "service", "render", "topology", "analysis", "rules"];

function importRule(layer, { framework = false } = {}) {
  const forbidden = Object.keys(layers).filter((other) => other !== layer && !layers[layer].includes(other));
  // Inside lib/terraform, a sibling is imported without that prefix.
  const names = forbidden.map((name) => name.replace("terraform/", "(terraform/)?"));
  const patterns = [
    { regex: `^(\\.\\./)+(${names.join("|")})(/|$)`, message: `lib/${layer} may import: ${layers[layer].join(", ")}.` },
    !framework && { regex: "^cdkt[fn](/|$)", message: "Only the CDKTF adapter imports the framework." },
    layer !== "constructs" && { regex: "^constructs$", message: "Only lib/constructs imports constructs." },
    layer !== "io" && { regex: "child_process$", message: "Only lib/io starts processes." },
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
    files: ["{lib,scripts,examples,templates}/**/*.ts"],
    extends: [ts.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: { "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }] },
  },
  {
    files: ["test/**/*.ts"],
    rules: {
      "@typescript-eslint/no-explicit-any": "off",
      "@typescript-eslint/no-dynamic-delete": "off",
      "@typescript-eslint/no-non-null-assertion": "off",
    },
  },
  Object.keys(layers).map((layer) => ({ files: [`lib/${layer}/**/*.ts`], rules: importRule(layer) })),
  { files: ["lib/constructs/**/framework.ts"], rules: importRule("constructs", { framework: true }) },
);
