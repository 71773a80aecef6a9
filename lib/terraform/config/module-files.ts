import path from "node:path";
import { readText, type Files } from "../../io/files";
import { parseJson } from "../../io/json";
import { isRecord, type Values } from "../../model/values";
import { InputError } from "../../support/input-error";
import { jsonBody } from "../syntax/json";
import { parseHcl } from "../syntax/parse";
import type { Body } from "../syntax/tree";

/** One parsed file of a module, or of variable values. */
export interface ParsedFile {
  /** As findings name it. */
  readonly label: string;
  readonly body: Body;
  /** Present when the file is HCL. */
  readonly text?: string;
  /** Present when the file is JSON. */
  readonly document?: Values;
}

const EXTENSION = /\.(tf|tofu)(\.json)?$/;

/** Both engines skip hidden files, which is how editors name their lock files. */
export function isTerraformFile(name: string): boolean {
  return EXTENSION.test(name) && !name.startsWith(".");
}

export function isOverrideFile({ label }: ParsedFile): boolean {
  return /(^|[/:_])override$/.test(label.replace(EXTENSION, ""));
}

/** The files that make up the module in a folder. OpenTofu reads `main.tofu` in place of `main.tf`. */
export function terraformFilesIn(files: Files, folder: string): string[] {
  const names = new Set(files.list(folder).filter(isTerraformFile).sort());
  const isShadowed = (name: string): boolean => {
    const tofuName = name.replace(EXTENSION, ".tofu$2");
    return tofuName !== name && names.has(tofuName);
  };
  return [...names]
    .filter((name) => !isShadowed(name))
    .map((name) => path.join(folder, name))
    .filter((file) => files.kindOf(file) === "file");
}

/** With the text, the document has positions and its repeated keys count. */
export function jsonFile(label: string, document: Values, text?: string): ParsedFile {
  return { label, body: jsonBody(label, document, text), document };
}

function hclFile(label: string, text: string): ParsedFile {
  // To Terraform such a file is one line, so a comment at its top would hide all the rest.
  if (!text.includes("\n") && text.trimEnd().includes("\r"))
    throw new InputError(label, "its lines end in CR alone, which Terraform does not read; save it with LF or CRLF");
  return { label, text, body: parseHcl(label, text) };
}

export function parseFile(files: Files, file: string): ParsedFile {
  const label = files.label(file);
  const text = readText(files, file);
  if (!file.endsWith(".json")) return hclFile(label, text);
  const [document, ...others] = parseJson(label, text);
  if (!isRecord(document) || others.length > 0) throw new InputError(label, "it must hold one JSON object");
  return jsonFile(label, document, text);
}

export function parseFolder(files: Files, folder: string): ParsedFile[] {
  return terraformFilesIn(files, folder).map((file) => parseFile(files, file));
}
