import path from "node:path";
import { extended, unique } from "../support/collections";
import { InputError } from "../support/input-error";
import { isRecord, listOf, own, recordOf, stringOf, stringsOf, type Values } from "../model/values";
import { METADATA_ADDRESS } from "../model/metadata";
import { storedSourceMap } from "./source-map";
import { CONFIG_NAMES } from "../check/config-file";
import { Configuration, isTerraformJson } from "../terraform/config/blocks";
import { disk, readText, type Files } from "../io/files";
import { firstOf, sourceLocator } from "../terraform/config/hcl-locator";
import type { Locator } from "../model/finding";
import type { ConfigurationInput, Input, PlanInput, StateInput } from "./input";
import { parseJson } from "../io/json";
import { jsonLocator } from "../terraform/config/json-locator";
import { isManifest, readManifest } from "../manifest/read";
import { Modules } from "../terraform/plan/modules";
import { assertUsablePlan, isPlan } from "../terraform/plan/plan";
import { isRawState, readState } from "../terraform/state/state";
import { MAKE_A_PLAN, refuseWrongInput, unrelatedFile } from "./wrong-input";
import { YamlFile } from "../io/yaml";

export interface LoadOptions {
  readonly files?: Files;
  /** The folder of the Terraform source behind a plan. Without it, the plan's own and the working directory. */
  readonly source?: string | undefined;
}

const CDKTF_MANIFEST = "manifest.json";

function naming(file: string, stated: unknown): { name: string; isNamed: boolean } {
  const name = stringOf(stated) ?? /^terraform\.(.+)\.tfstate$/.exec(path.basename(file))?.[1];
  return { name: name ?? path.basename(file).replace(/(\.tf)?\.[^.]*$/, ""), isNamed: name !== undefined };
}

/** CDKTF notes each resource's construct in a comment. */
function withConstructs(locate: Locator, configuration: Configuration): Locator {
  return (address, at) => {
    const position = locate(address, at);
    const comment = own(configuration.blocks.get(address)?.body, "//");
    return (
      position &&
      extended(position, { construct: position.construct ?? stringOf(own(own(comment, "metadata"), "path")) })
    );
  };
}

export function configurationInput(
  file: string,
  documents: readonly Values[],
  locators: readonly (Locator | undefined)[],
): ConfigurationInput {
  const configuration = new Configuration(documents);
  const stated =
    own(own(own(documents[0], "//"), "metadata"), "stackName") ??
    own(configuration.blocks.get(METADATA_ADDRESS)?.body.input, "stack");
  return {
    kind: "configuration",
    ...naming(file, stated),
    file,
    configuration,
    locate: withConstructs(firstOf(locators), configuration),
  };
}

/** The same stack with other JSON documents. Its `.tf` files, modules and variable values stay. */
export function withDocuments(input: ConfigurationInput, documents: readonly Values[]): ConfigurationInput {
  return { ...input, manifest: undefined, configuration: new Configuration(documents) };
}

export function stateInput(file: string, state: Values): StateInput {
  const deployment = readState(file, state);
  const metadata = deployment.objects.find(({ address }) => address === METADATA_ADDRESS);
  return { kind: "state", ...naming(file, own(metadata?.values.input, "stack")), file, deployment };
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
    const text = readText(this.files, file);
    refuseWrongInput(label, text);
    if (!/^\s*(?:\{\s*(?:["}]|$)|\[)/.test(text)) return [this.manifest(label, text)];
    const documents = parseJson(label, text);
    return documents.flatMap((document): Input | Input[] => {
      if (!isRecord(document)) throw unrelatedFile(label);
      if (isPlan(document)) return this.plan(file, document);
      if (isRawState(document) || "format_version" in document) return stateInput(label, document);
      if (documents.length > 1) throw unrelatedFile(label);
      const isTerraform = isTerraformJson(document);
      if (!isTerraform && isManifest(document)) return this.manifest(label, text);
      if (isRecord(document.stacks) && path.basename(file) === CDKTF_MANIFEST) return this.app(path.dirname(file));
      // An empty document is a root module with nothing left in it, but only under a name that says so.
      if (!isTerraform && !(file.endsWith(".tf.json") && Object.keys(document).length <= 1)) throw unrelatedFile(label);
      return configurationInput(
        label,
        [document],
        [storedSourceMap(this.files, path.dirname(file)), jsonLocator(label, text)],
      );
    });
  }

  private manifest(label: string, text: string): Input {
    const source = new YamlFile(label, text);
    if (!isManifest(source.data)) throw unrelatedFile(label);
    return readManifest(source);
  }

  private plan(file: string, plan: Values): PlanInput {
    const label = this.files.label(file);
    assertUsablePlan(label, plan);
    const change = own(
      listOf(plan.resource_changes).find((entry) => own(entry, "address") === METADATA_ADDRESS),
      "change",
    );
    const stated = own(own(own(change, "after") ?? own(change, "before"), "input"), "stack");
    const folders = this.options.source === undefined ? unique([path.dirname(file), "."]) : [this.options.source];
    const modules = new Modules(plan.configuration);
    const locators = folders.flatMap((folder) => [storedSourceMap(disk, folder), sourceLocator(folder, modules)]);
    return { kind: "plan", ...naming(label, stated), file: label, plan, locate: firstOf(locators) };
  }

  private folder(folder: string): Input[] {
    const names = this.files.list(folder).sort();
    if (names.includes(CDKTF_MANIFEST) && names.includes("stacks")) return this.app(folder);
    if (names.some((name) => /\.(tf|tofu)$/.test(name))) {
      const advice = names.includes("cdk.tf") ? "synthesize without --hcl, or run" : "run";
      throw new InputError(
        this.files.label(folder),
        `it holds .tf files, which are checked through their plan; ${advice}: ${MAKE_A_PLAN}`,
      );
    }
    const inside = (suffix: string): string[] =>
      names.filter((name) => name.endsWith(suffix)).map((name) => path.join(folder, name));
    if (inside(".tf.json").length > 0) return [this.rootModule(folder, inside(".tf.json"))];
    if (inside(".tfstate").length > 0) return inside(".tfstate").flatMap((file) => this.file(file));
    const advice = names.includes("cdktf.json") ? "run `cdktf synth` and check cdktf.out" : "name a manifest or a plan";
    throw new InputError(this.files.label(folder), `it holds no synthesized stack, Terraform JSON or state; ${advice}`);
  }

  /** Terraform reads a folder's files as one module, override files last. */
  private rootModule(folder: string, files: readonly string[]): ConfigurationInput {
    const isOverride = (file: string): number => Number(/(^|_)override\.tf\.json$/.test(path.basename(file)));
    const parts = files.toSorted((a, b) => isOverride(a) - isOverride(b)).map((file) => this.object(file));
    const locators = [storedSourceMap(this.files, folder), ...parts.map(({ label, text }) => jsonLocator(label, text))];
    const input = configurationInput(
      parts[0]?.label ?? "",
      parts.map(({ document }) => document),
      locators,
    );
    return input.isNamed ? input : { ...input, name: path.basename(path.resolve(folder)) };
  }

  private app(folder: string): Input[] {
    const stacks = Object.entries(recordOf(this.object(path.join(folder, CDKTF_MANIFEST)).document.stacks));
    return stacks.flatMap(([name, stack]) => {
      const inputs = this.load(path.join(folder, "stacks", name));
      const dependencies = stringsOf(own(stack, "dependencies")).map((constructPath) =>
        path.posix.basename(constructPath),
      );
      return inputs.map((input) => ({ ...input, name, isNamed: true, dependencies }));
    });
  }

  private object(file: string): { label: string; text: string; document: Values } {
    const label = this.files.label(file);
    const text = readText(this.files, file);
    refuseWrongInput(label, text);
    const [document, ...others] = parseJson(label, text);
    if (!isRecord(document) || others.length > 0) throw unrelatedFile(label);
    return { label, text, document };
  }
}

/** The stacks at a path. The content tells the format, whatever the file is called. */
export function load(target: string, options: LoadOptions = {}): Input[] {
  return new Loader(options).load(target);
}
