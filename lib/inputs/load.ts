import path from "node:path";
import { disk, readText, type Files } from "../io/files";
import { parseJson } from "../io/json";
import { YamlFile } from "../io/yaml";
import { readManifest } from "./manifest-input";
import { isManifest } from "../manifest/manifest-file";
import { CONFIG_NAMES, MANIFEST_NAMES } from "../model/config";
import { METADATA_ADDRESS } from "../model/metadata";
import { isRecord, own, recordOf, stringsOf, type Values } from "../model/values";
import { unique } from "../support/collections";
import { InputError } from "../support/input-error";
import { isTerraformJson } from "../terraform/config/json-document";
import { isTerraformFile, jsonFile, parseFile, parseFolder, type ParsedFile } from "../terraform/config/module-files";
import { isPlan } from "../terraform/plan/plan";
import { isRawState, readState } from "../terraform/state/state";
import { rootModuleInput, withFilesBeside } from "./configuration-input";
import type { ConfigurationInput, Input, StateInput } from "./input";
import { stackNameOf } from "./stack-names";
import { planInput } from "./plan-input";
import { APP_FILE, APP_MANIFEST } from "./run-app";
import { storedSourceMap } from "./source-map";
import { VARIABLE_FILE, variableOptionsFor, type VariableOptions } from "./variables";
import { refuseWrongInput, unrelatedFile } from "./wrong-input";

export interface LoadOptions extends VariableOptions {
  readonly files?: Files;
  /** The folder of the Terraform source behind a plan. Without it, the plan's own and the working directory. */
  readonly source?: string | undefined;
  /** The file to which a manifest's Terraform JSON will be written. The files beside it are part of its stack. */
  readonly outputFile?: string | undefined;
}

/** A YAML mapping can begin with `{` too, but then its first key has no quotes. */
const START_OF_JSON = /^\s*(?:\{\s*(?:["}]|$)|\[)/;

export function stateInput(file: string, state: Values): StateInput {
  const deployment = readState(file, state);
  const metadata = deployment.objects.find(({ address }) => address === METADATA_ADDRESS);
  return { kind: "state", ...stackNameOf(file, own(metadata?.values.input, "stack")), file, deployment };
}

class Loader {
  private readonly files: Files;

  constructor(private readonly options: LoadOptions) {
    this.files = options.files ?? disk;
  }

  load(target: string): Input[] {
    const kind = this.files.kindOf(target);
    if (!kind) throw new InputError(this.files.label(target), "no such file or folder");
    return kind === "folder" ? this.folder(target) : this.file(target);
  }

  private file(file: string): Input[] {
    const label = this.files.label(file);
    if (CONFIG_NAMES.includes(path.basename(file)))
      throw new InputError(label, "it is the configuration; pass it with --config");
    // Terraform never reads one such file without the others of its folder.
    if (isTerraformFile(path.basename(file)) && !file.endsWith(".json")) {
      const folder = path.dirname(file);
      return [this.sourceFolder(folder, parseFolder(this.files, folder))];
    }
    if (VARIABLE_FILE.test(file))
      throw new InputError(
        label,
        "it holds values of variables; check the Terraform folder, and pass it with --var-file",
      );
    const text = readText(this.files, file);
    refuseWrongInput(label, text);
    if (!START_OF_JSON.test(text)) return [this.manifest(label, text)];
    const documents = parseJson(label, text);
    return documents.flatMap((document): Input | Input[] => {
      if (!isRecord(document)) throw unrelatedFile(label);
      if (isPlan(document)) return this.plan(file, document);
      if (isRawState(document) || "format_version" in document) return stateInput(label, document);
      if (documents.length > 1) throw unrelatedFile(label);
      const isTerraform = isTerraformJson(document);
      if (!isTerraform && isManifest(document)) return this.manifest(label, text);
      if (isRecord(document.stacks) && path.basename(file) === APP_MANIFEST) return this.app(path.dirname(file));
      // An empty document is a root module with nothing left in it, but only under a name that says so.
      const isEmptyModule = file.endsWith(".tf.json") && Object.keys(document).length <= 1;
      if (!isTerraform && !isEmptyModule) throw unrelatedFile(label);
      return this.rootModule(label, path.dirname(file), [jsonFile(label, document, text)]);
    });
  }

  private manifest(label: string, text: string): Input {
    const source = new YamlFile(label, text);
    if (!isManifest(source.data)) throw unrelatedFile(label);
    const input = readManifest(source);
    const { outputFile } = this.options;
    if (outputFile === undefined) return input;
    return withFilesBeside(input, outputFile, variableOptionsFor(disk, path.dirname(outputFile), this.options));
  }

  private plan(file: string, plan: Values): Input {
    const folders = this.options.source === undefined ? unique([path.dirname(file), "."]) : [this.options.source];
    return planInput(this.files.label(file), plan, folders);
  }

  private folder(folder: string): Input[] {
    const names = this.files.list(folder).sort();
    if (names.includes(APP_MANIFEST) && names.includes("stacks")) return this.app(folder);
    const states = names.filter((name) => name.endsWith(".tfstate")).map((name) => path.join(folder, name));
    const files = parseFolder(this.files, folder);
    if (files.length > 0) return [this.sourceFolder(folder, files)];
    if (states.length > 0) return states.flatMap((file) => this.file(file));
    const advice = this.adviceOnFolder(folder, names);
    throw new InputError(this.files.label(folder), `it holds no synthesized stack, Terraform file or state; ${advice}`);
  }

  private adviceOnFolder(folder: string, names: readonly string[]): string {
    if (names.includes(APP_FILE)) return "run `cdktf synth` and check cdktf.out";
    const manifest = MANIFEST_NAMES.find((name) => names.includes(name));
    return manifest
      ? `name the manifest, ${this.files.label(path.join(folder, manifest))}`
      : "name a manifest or a plan";
  }

  private sourceFolder(folder: string, files: readonly ParsedFile[]): ConfigurationInput {
    const isJson = files.every(({ document }) => document);
    const label = isJson && files[0] ? files[0].label : this.files.label(folder);
    const input = this.rootModule(label, folder, files);
    return input.isNamed ? input : { ...input, name: path.basename(path.resolve(folder)) };
  }

  private rootModule(label: string, folder: string, files: readonly ParsedFile[]): ConfigurationInput {
    const variables = variableOptionsFor(this.files, folder, this.options);
    const parts = { files, source: { files: this.files, folder }, variables };
    return rootModuleInput(label, parts, [storedSourceMap(this.files, folder)]);
  }

  private app(folder: string): Input[] {
    const stacks = Object.entries(recordOf(parseFile(this.files, path.join(folder, APP_MANIFEST)).document?.stacks));
    return stacks.flatMap(([name, stack]) => {
      const inputs = this.load(path.join(folder, "stacks", name));
      const dependencies = stringsOf(own(stack, "dependencies")).map((constructPath) =>
        path.posix.basename(constructPath),
      );
      return inputs.map((input) => ({ ...input, name, isNamed: true, dependencies }));
    });
  }
}

/** The stacks at a path. The content tells the format, whatever the file is called. */
export function load(target: string, options: LoadOptions = {}): Input[] {
  return new Loader(options).load(target);
}
