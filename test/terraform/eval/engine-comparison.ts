import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import path from "node:path";
import { attempt, EvaluationError } from "../../../lib/terraform/eval/errors";
import { evaluate } from "../../../lib/terraform/eval/evaluate";
import { encodeJson } from "../../../lib/terraform/eval/functions/json";
import { convert } from "../../../lib/terraform/eval/convert";
import { EMPTY_SCOPE, withName, type FileAccess, type Scope } from "../../../lib/terraform/eval/scope";
import { typeConstraintOf } from "../../../lib/terraform/eval/type-constraint";
import { typeOf } from "../../../lib/terraform/eval/types";
import { unknownValue } from "../../../lib/terraform/eval/unknown";
import type { Type, Value } from "../../../lib/terraform/eval/value";
import { isWhollyKnown, objectValue } from "../../../lib/terraform/eval/values";
import { parseExpression } from "../../../lib/terraform/syntax/parse";
import { writeInto } from "../../support/write-files";

export const ENGINES = ["terraform", "tofu"];

/** A value as JSON with its type, or one of these two words. */
export type Outcome = { json: string; type: unknown } | "error" | "unknown";

/** Each variable's type and default. */
export type Variables = Record<string, readonly [type: string, value: string]>;

function typeAsInPlan(type: Type): unknown {
  if (type.kind === "tuple") return ["tuple", type.items.map(typeAsInPlan)];
  if (type.kind === "object") {
    return ["object", Object.fromEntries([...type.attributes].map(([name, inner]) => [name, typeAsInPlan(inner)]))];
  }
  if ("item" in type) return [type.kind, typeAsInPlan(type.item)];
  return type.kind === "any" ? "dynamic" : type.kind;
}

function filesIn(folder: string): FileAccess {
  const at = (file: string) => path.join(folder, file);
  const kindOf = (file: string) => (statSync(at(file)).isDirectory() ? "folder" : "file");
  return {
    kindOf: (file) => (existsSync(at(file)) ? kindOf(file) : "missing"),
    read: (file) => readFileSync(at(file)),
    list: (inner) =>
      readdirSync(at(inner), { recursive: true, encoding: "utf8" }).filter(
        (file) => kindOf(path.join(inner, file)) === "file",
      ),
  };
}

/** With `areUnknown`, the variables have only their types. */
export function scopeWith(folder: string, variables: Variables, areUnknown = false): Scope {
  const entries = Object.entries(variables).map(([name, [constraint, value]]): [string, Value] => {
    const type = typeConstraintOf(parseExpression("type", constraint));
    const unknown = unknownValue(`var.${name}`, { kind: "variable", name });
    return [name, convert(areUnknown ? unknown : evaluate(parseExpression("default", value), EMPTY_SCOPE), type)];
  });
  return withName({ ...EMPTY_SCOPE, files: filesIn(folder) }, "var", objectValue(entries));
}

export function ourOutcome(expression: string, scope: Scope): Outcome {
  const value = attempt(() => evaluate(parseExpression("expression", `${expression}\n`), scope));
  if (value instanceof EvaluationError) return "error";
  return isWhollyKnown(value) ? { json: encodeJson(value), type: typeAsInPlan(typeOf(value)) } : "unknown";
}

/** Evaluates all the expressions in one plan, which needs no provider. */
export function engineOutcomes(engine: string, folder: string, variables: Variables, expressions: string[]): Outcome[] {
  const declarations = Object.entries(variables).map(
    ([name, [type, value]]) => `variable "${name}" {\n  type = ${type}\n  default = ${value}\n}\n`,
  );
  const items = expressions.map((expression) => `try([for v in [${expression}\n] : [jsonencode(v), v]][0], []),\n`);
  writeInto(folder, {
    "main.tf": `${declarations.join("")}output "all" {\n  sensitive = true\n  value = [\n${items.join("")}]\n}\n`,
  });
  const run = (...args: string[]) =>
    execFileSync(engine, args, {
      cwd: folder,
      encoding: "utf8",
      maxBuffer: 2 ** 28,
      stdio: "pipe",
      env: { ...process.env, CHECKPOINT_DISABLE: "1" },
    });
  run("plan", "-no-color", "-out=plan");
  const { value, type } = JSON.parse(run("show", "-json", "plan")).planned_values.outputs.all;
  return value.map(([json]: string[], index: number) =>
    json === undefined ? "error" : { json, type: type[1][index][1][1] },
  );
}
