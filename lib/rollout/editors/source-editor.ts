import path from "node:path";
import { rootModuleInput } from "../../inputs/configuration-input";
import type { ConfigurationInput, Input } from "../../inputs/input";
import { FileOverlay } from "../../io/file-overlay";
import { readText } from "../../io/files";
import { editedFiles } from "../../io/text-edits";
import { blockOf, keyOf, localAddress, moduleOf } from "../../model/address";
import type { TextEdit } from "../../model/fix";
import type { Resource } from "../../model/resource";
import { resourceTypeOf } from "../../model/resource-types";
import type { ArgumentPath, Values } from "../../model/values";
import { hclBlock, hclValue } from "../../render/hcl";
import { schemaOf } from "../../service/provider";
import { append, cached } from "../../support/collections";
import { parseFolder } from "../../terraform/config/module-files";
import type { SourceFolder } from "../../terraform/config/module-loader";
import type { ModuleTree } from "../../terraform/config/module-tree";
import { addDependencies, hclRangeOf, isOwnModule, replacement, textOf } from "../../terraform/edit/hcl-edits";
import { expressionAt, setAttribute } from "../../terraform/edit/set-attribute";
import type { Block } from "../../terraform/syntax/tree";
import { withValue } from "../json-module";
import { KeyedArguments } from "./keyed-arguments";
import { dependencyBetween, type StackEditor } from "./stack-editor";

/** New blocks go into a file of their own, so that a step is easy to see and to take away. */
const STEP_FILE = "rocketmq_iac_step.tf";
const CREATE_FIRST = ["lifecycle", "create_before_destroy"];

/** Whether the stack is written by hand in HCL. What we generate is JSON, and may have `.tf` files beside it. */
export function isSource(input: Input): boolean {
  if (input.kind !== "configuration" || input.manifest || input.dependencies) return false;
  const { files, source } = input.configuration.parts;
  return source !== undefined && files.some(({ document }) => !document);
}

function resourceText(address: string, body: Values): string {
  const [type = "", name] = localAddress(address).split(".");
  const known = resourceTypeOf(type);
  return hclBlock(`resource "${type}" "${name}"`, body, known && schemaOf(known));
}

/** Edits a stack that is written in HCL. It edits the text, so that a step can be shown as a diff. */
export class SourceEditor implements StackEditor {
  private readonly root: ModuleTree;
  private readonly source: SourceFolder;
  private readonly editable = new Map<string, boolean>();
  /** The new expressions of each block, by the attribute's path with dots. */
  private readonly expressions = new Map<Block, Map<string, string>>();
  private readonly keyedArguments = new KeyedArguments();
  private readonly dependencies = new Map<Block, Set<string>>();
  private readonly removals: TextEdit[] = [];
  private readonly newResources = new Map<string, Values>();
  private readonly newRootBlocks: string[] = [];

  constructor(private readonly wanted: ConfigurationInput) {
    this.root = wanted.configuration.root;
    this.source = wanted.configuration.parts.source as SourceFolder;
  }

  toInput(): ConfigurationInput {
    this.writeKeyedArguments();
    const { folder } = this.source;
    const edited = editedFiles(this.textEdits()).map(({ file, after }) => [file, after] as const);
    const files = this.withNewBlocks(new FileOverlay(this.source.files, new Map(edited)));
    const parts = { ...this.wanted.configuration.parts, files: parseFolder(files, folder), source: { files, folder } };
    const { configuration, locate } = rootModuleInput(this.wanted.file, parts, []);
    return { ...this.wanted, configuration, locate };
  }

  /** An edit in a module reaches every instance of it, so it must be the user's own and have only one. */
  canEdit(module: string): boolean {
    return cached(this.editable, module, () => {
      const tree = this.root.moduleAt(module);
      if (!tree || blockOf(module) !== module || !isOwnModule(tree)) return false;
      return this.root.all().every((other) => other === tree || other.module !== tree.module);
    });
  }

  hasBlock(address: string): boolean {
    return this.newResources.has(address) || this.root.resourceAt(address) !== undefined;
  }

  argumentOf(address: string, name: string): unknown {
    const block = this.blockAt(address);
    const range = block && expressionAt(block, [name]);
    if (!range) return undefined;
    return name === "provider" ? textOf(range) : `\${${textOf(range)}}`;
  }

  addResource(address: string, body: Values): void {
    this.newResources.set(address, body);
  }

  setArgument(address: string, argument: ArgumentPath, value: unknown): void {
    const body = this.newResources.get(address);
    if (body) {
      const changed = withValue(body, argument, () => value);
      return this.addResource(address, changed);
    }
    const expression = hclValue(value ?? null);
    if (keyOf(address)) this.keyedArguments.set(address, argument, expression);
    else this.setExpression(address, argument, expression);
  }

  addDependency(address: string, on: string): void {
    const { block, dependency } = dependencyBetween(address, on);
    const syntax = this.blockAt(block);
    if (syntax) cached(this.dependencies, syntax, () => new Set()).add(dependency);
  }

  createFirst(address: string): void {
    this.setExpression(address, CREATE_FIRST, "true");
  }

  destroyFirst(resource: Resource): void {
    const { resources, references } = resource.stack;
    for (const other of resources.filter(({ address }) => this.expressionOf(address, CREATE_FIRST))) {
      if (other === resource || references.dependsOn(other, resource))
        this.setExpression(other.address, CREATE_FIRST, "false");
    }
  }

  addBlock(type: "moved" | "removed" | "import", body: Values): void {
    this.newRootBlocks.push(hclBlock(type, body));
  }

  keepManaging(address: string): void {
    if (this.root.module.removed.length === 0) return;
    for (const block of this.wanted.configuration.parts.files.flatMap(({ body }) => body.blocks("removed", 0))) {
      const [range, from] = [hclRangeOf(block), expressionAt(block, ["from"])];
      if (range && from && textOf(from) === address) this.removals.push(replacement(range, ""));
    }
  }

  addSubscription(): void {
    // A group whose topics are not declared is kept as a possible reader, so nothing has to be written.
  }

  /** The block of a resource or of a module call, if it can be edited. */
  private blockAt(address: string): Block | undefined {
    if (!this.canEdit(moduleOf(address))) return undefined;
    const [kind, name = ""] = localAddress(address).split(".");
    const call = kind === "module" ? this.root.moduleAt(address)?.module.calls.get(name) : undefined;
    return (call ?? this.root.resourceAt(address))?.syntax;
  }

  private expressionOf(address: string, argument: ArgumentPath): string | undefined {
    const block = this.blockAt(address);
    if (!block) return undefined;
    const written = expressionAt(block, argument);
    return this.expressions.get(block)?.get(argument.join(".")) ?? (written && textOf(written));
  }

  private setExpression(address: string, argument: ArgumentPath, expression: string): void {
    const block = this.blockAt(address);
    if (block) cached(this.expressions, block, () => new Map<string, string>()).set(argument.join("."), expression);
  }

  private writeKeyedArguments(): void {
    for (const argument of this.keyedArguments.takeAll()) {
      const old = this.expressionOf(argument.address, argument.path) ?? "null";
      // A heredoc must end its line.
      const forOtherKeys = old.includes("\n") ? `(\n${old}\n)` : old;
      this.setExpression(argument.address, argument.path, argument.expression(forOtherKeys));
    }
  }

  private textEdits(): TextEdit[] {
    const attributes = [...this.expressions].flatMap(([block, expressions]) =>
      [...expressions].map(([argument, expression]) => setAttribute(block, argument.split("."), expression)),
    );
    const dependencies = [...this.dependencies].map(([block, addresses]) => addDependencies(block, [...addresses]));
    return [...attributes, ...dependencies, ...this.removals].filter((edit) => edit !== undefined);
  }

  private withNewBlocks(files: FileOverlay): FileOverlay {
    const blocks = new Map<string, string[]>();
    const add = ({ module }: ModuleTree, text: string): void =>
      append(blocks, path.join(module.folder, STEP_FILE), text);
    for (const [address, body] of this.newResources)
      add(this.root.moduleAt(address) ?? this.root, resourceText(address, body));
    for (const text of this.newRootBlocks) add(this.root, text);
    const texts = [...blocks].map(([file, added]): [string, string] => {
      const earlier = files.kindOf(file) ? `${readText(files, file)}\n` : "";
      return [file, `${earlier}${added.join("\n\n")}\n`];
    });
    return new FileOverlay(files, new Map(texts));
  }
}
