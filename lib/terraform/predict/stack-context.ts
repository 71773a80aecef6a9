import path from "node:path";
import { LIMITS } from "../../io/limits";
import { InputError } from "../../support/input-error";
import { figure } from "../../support/words";
import { fileAccessOf } from "../config/file-access";
import type { Configuration } from "../config/configuration";
import type { ModuleTree } from "../config/module-tree";
import type { FileAccess } from "../eval/scope";
import type { Value } from "../eval/value";
import { stringValue } from "../eval/values";
import { Constants } from "./constants";
import type { ModelValues } from "./model-values";
import { assertFits, rootVariable, type Variable } from "./variables";

/** What all the module instances of one stack share while they are evaluated. */
export class StackContext {
  readonly files: FileAccess | undefined;
  readonly constants = new Constants();
  /** How many values are waiting for the one that is being evaluated. */
  depth = 0;
  /** Whether any value so far rests on the default of a root variable. */
  hasUsedDefault = false;
  private instances = 0;

  constructor(
    private readonly file: string,
    private readonly configuration: Configuration,
    readonly values: ModelValues,
    private readonly isBaseline: boolean,
  ) {
    this.files = configuration.parts.source && fileAccessOf(configuration.parts.source);
  }

  rootVariable(name: string, variable: Variable | undefined): Value {
    const value = rootVariable(name, variable, this.configuration.values, this.values);
    const supplied = this.configuration.values?.get(name);
    // A baseline may be given a value that was written for its newer version.
    if (value.kind === "unknown" && variable && supplied && !this.isBaseline) assertFits(name, variable, supplied);
    if (value.marks?.defaults) this.hasUsedDefault = true;
    return value;
  }

  /** `path.module`, `path.root` or `path.cwd`, as if Terraform ran in the root module's folder. */
  pathOf(name: string, tree: ModuleTree): string {
    const root = this.configuration.root.module.folder;
    if (name === "cwd") return path.resolve(root).replaceAll(path.sep, "/");
    return (name === "module" && path.relative(root, tree.module.folder).replaceAll(path.sep, "/")) || ".";
  }

  /** An attribute of `terraform`, such as `terraform.workspace`. */
  setting(name: string): Value {
    const workspace = name === "workspace" && this.configuration.values && process.env.TF_WORKSPACE;
    const address = `terraform.${name}`;
    return workspace ? stringValue(workspace) : this.values.unknown(address, { kind: "variable", name: address });
  }

  readonly reserve = (instances: number): void => {
    if ((this.instances += instances) <= LIMITS.expandedResources) return;
    const limit = figure(LIMITS.expandedResources);
    throw new InputError(this.file, `count and for_each make more than the limit of ${limit} resources`);
  };
}
