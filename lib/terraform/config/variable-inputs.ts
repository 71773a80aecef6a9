import path from "node:path";
import { disk, type Files } from "../../io/files";
import { InputError } from "../../support/input-error";
import { parseExpression } from "../syntax/parse";
import type { Body, Expression, Located, Source } from "../syntax/tree";
import type { Module } from "./module";
import { parseFile } from "./module-files";
import type { SourceFolder } from "./module-loader";

/** As `--var` gives it. */
export interface VariableText {
  readonly name: string;
  readonly value: string;
}

/** A variable file, with the place that it is read from. */
export interface VariableFile {
  readonly files: Files;
  readonly file: string;
}

export type VariableOption = VariableFile | VariableText;

/** The value that was given for a variable. It is parsed only if it is used. */
export type SuppliedValue = () => Expression;

const suppliedSources = new WeakSet<Source>();

/** Whether a value was written in a variable file, an option or the environment, and so not in the configuration. */
export function isSuppliedValue(written: Located | undefined): boolean {
  const source = written?.range?.source;
  return source !== undefined && suppliedSources.has(source);
}

function supplied(expression: Expression): Expression {
  if (expression.range) suppliedSources.add(expression.range.source);
  return expression;
}

/** On the command line, only a variable with a collection type, or `any`, takes an expression. */
function expressionOfText(variable: Body, label: string, text: string): Expression {
  const type = variable.attribute("type")?.bareExpression;
  const isPlain = !type || (type.kind === "variable" && ["string", "number", "bool"].includes(type.name));
  const range = { source: { file: label, text }, start: 0, end: text.length };
  return isPlain ? { kind: "literal", value: text, range } : parseExpression(label, text);
}

function automaticNames(names: readonly string[]): string[] {
  const standard = ["terraform.tfvars", "terraform.tfvars.json"].filter((name) => names.includes(name));
  return [...standard, ...names.filter((name) => /\.auto\.tfvars(\.json)?$/.test(name)).sort()];
}

/** A file that Git ignores is in no commit, yet it was there when that commit was applied. */
function automaticFiles({ files, folder }: SourceFolder): VariableFile[] {
  const listed = files.list(folder);
  const onDisk = files.ignores && disk.kindOf(folder) === "folder" ? automaticNames(disk.list(folder)) : [];
  const ignored = onDisk.filter((name) => !listed.includes(name) && files.ignores?.(path.join(folder, name)));
  return automaticNames([...listed, ...ignored])
    .map((name) => ({ files: ignored.includes(name) ? disk : files, file: path.join(folder, name) }))
    .filter((each) => each.files.kindOf(each.file) === "file");
}

/** In Terraform's order: `TF_VAR_` variables, `terraform.tfvars`, `*.auto.tfvars`, and then the options. */
export function suppliedValues(
  root: Module,
  source: SourceFolder | undefined,
  options: readonly VariableOption[],
): Map<string, SuppliedValue> {
  const values = new Map<string, SuppliedValue>();
  const addText = (name: string, label: string, text: string | undefined): void => {
    const variable = root.variables.get(name);
    if (variable && text !== undefined) values.set(name, () => supplied(expressionOfText(variable, label, text)));
  };
  const addFile = ({ files, file }: VariableFile): void => {
    if (files.kindOf(file) !== "file") throw new InputError(files.label(file), "no such file of variables");
    for (const attribute of parseFile(files, file).body.attributes())
      values.set(attribute.name, () => supplied(attribute.constantExpression));
  };
  for (const name of root.variables.keys()) addText(name, `TF_VAR_${name}`, process.env[`TF_VAR_${name}`]);
  for (const option of [...(source ? automaticFiles(source) : []), ...options]) {
    if ("file" in option) addFile(option);
    else addText(option.name, `--var ${option.name}`, option.value);
  }
  return values;
}
