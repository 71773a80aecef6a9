import { isRocketMqType } from "../../model/resource-types";
import { lazy } from "../../support/collections";
import { errorAt } from "../syntax/syntax-error";
import type { Attribute, Block, Body } from "../syntax/tree";
import { constantText } from "./bodies";
import { commentsIn } from "./comments";
import type { Module, ModuleCall, ResourceBlock } from "./module";
import { isOverrideFile, type ParsedFile } from "./module-files";
import { OverriddenBody } from "./overrides";
import { placeOf } from "./positions";

interface Declaration {
  readonly file: string;
  readonly syntax: Block;
  readonly body: Body;
}

/** Two resources of other kinds at one address are for Terraform to refuse. They change no verdict here. */
function mustBeUnique({ type, labels }: Block): boolean {
  return type === "module" || (type === "resource" && isRocketMqType(labels[0] ?? ""));
}

function declaredTwice(file: ParsedFile, block: Block, first: Block): Error {
  const name = [block.type, ...block.labels.map((label) => JSON.stringify(label))].join(" ");
  const where = first.range ? `, first at ${placeOf(first.range)}` : "";
  return errorAt(block, file.label, `${name} is declared twice${where}; rename or remove one`);
}

/** The blocks of one type by their labels, with overrides merged in. */
function declarations(files: readonly ParsedFile[], type: string, labelCount: number): Map<string, Declaration> {
  const found = new Map<string, Declaration>();
  for (const file of files) {
    const isOverride = isOverrideFile(file);
    for (const syntax of file.body.blocks(type, labelCount)) {
      const name = syntax.labels.join(".");
      const first = found.get(name);
      if (!first) found.set(name, { file: file.label, syntax, body: syntax.body });
      else if (isOverride) found.set(name, { ...first, body: new OverriddenBody(first.body, syntax.body) });
      else if (mustBeUnique(syntax)) throw declaredTwice(file, syntax, first.syntax);
    }
  }
  return found;
}

function resourcesIn(files: readonly ParsedFile[]): Map<string, ResourceBlock> {
  const resources = new Map<string, ResourceBlock>();
  for (const mode of ["resource", "data", "ephemeral"]) {
    const isManaged = mode === "resource";
    for (const [name, { file, syntax, body }] of declarations(files, mode, 2)) {
      const address = isManaged ? name : `${mode}.${name}`;
      resources.set(address, { address, type: syntax.labels[0] ?? "", isManaged, body, file, syntax });
    }
  }
  return resources;
}

function callsIn(files: readonly ParsedFile[]): Map<string, ModuleCall> {
  const calls = new Map<string, ModuleCall>();
  for (const [name, { syntax, body }] of declarations(files, "module", 1)) {
    const source = constantText(body.attribute("source")) ?? "";
    calls.set(name, { name, source, version: constantText(body.attribute("version")), body, syntax });
  }
  return calls;
}

function bodiesByName(files: readonly ParsedFile[], type: string): Map<string, Body> {
  return new Map([...declarations(files, type, 1)].map(([name, { body }]) => [name, body]));
}

/** The bodies of the blocks of a type that has no labels. */
export function unlabelledBodies(files: readonly ParsedFile[], type: string): Body[] {
  return files.flatMap((file) => file.body.blocks(type, 0).map(({ body }) => body));
}

function localsIn(files: readonly ParsedFile[]): Map<string, Attribute> {
  const attributes = unlabelledBodies(files, "locals").flatMap((body) => body.attributes());
  return new Map(attributes.map((attribute) => [attribute.name, attribute]));
}

export function overridesLast(files: readonly ParsedFile[]): ParsedFile[] {
  return [...files.filter((file) => !isOverrideFile(file)), ...files.filter(isOverrideFile)];
}

/** Terraform reads the files of a folder as one module. */
export function readModule(folder: string, parsedFiles: readonly ParsedFile[]): Module {
  const files = overridesLast(parsedFiles);
  return {
    folder,
    resources: resourcesIn(files),
    calls: callsIn(files),
    variables: bodiesByName(files, "variable"),
    outputs: bodiesByName(files, "output"),
    locals: localsIn(files),
    moved: unlabelledBodies(files, "moved"),
    removed: unlabelledBodies(files, "removed"),
    imports: unlabelledBodies(files, "import"),
    comments: lazy(() => commentsIn(files)),
  };
}
