import type { ConfigurationInput } from "../../inputs/input";
import { withDocuments } from "../../inputs/configuration-input";
import { blockOf, keyOf } from "../../model/address";
import { METADATA_ADDRESS } from "../../model/metadata";
import type { Resource } from "../../model/resource";
import type { Instance } from "../../model/topology";
import { own, recordOf, stringsOf, type ArgumentPath, type Values } from "../../model/values";
import { hclValue } from "../../render/hcl";
import { append } from "../../support/collections";
import { DependencyGraph } from "../../support/dependency-graph";
import { bareAddress, bodiesOf, lifecycleOf } from "../../terraform/config/json-document";
import { referencesInJson } from "../../terraform/graph/body-references";
import { JsonModule, withValue } from "../json-module";
import { withSubscriptions } from "./subscriptions";
import { KeyedArguments } from "./keyed-arguments";
import type { StackEditor, Subscription } from "./stack-editor";

/** A stack that is gone still needs its backend and its providers. */
function settingsOf(document: object): Values {
  return { terraform: own(document, "terraform"), provider: own(document, "provider") };
}

/** Edits a stack that is written in Terraform JSON. */
export class JsonEditor implements StackEditor {
  private readonly module: JsonModule;
  /** The older configuration, where that is the baseline. What is kept may need its variables and data sources. */
  private readonly older: JsonModule;
  /** They are added to the metadata together, because each change copies all of it. */
  private readonly subscriptions = new Map<Instance, Subscription[]>();
  private readonly keyedArguments = new KeyedArguments();

  constructor(
    private readonly wanted: ConfigurationInput,
    older: ConfigurationInput | undefined,
  ) {
    const { documents } = wanted.configuration;
    const olderDocuments = older?.configuration.documents ?? [];
    this.module = new JsonModule(documents.length > 0 ? documents : olderDocuments.map(settingsOf));
    this.older = new JsonModule(olderDocuments);
  }

  toInput(): ConfigurationInput {
    this.writeKeyedArguments();
    for (const [instance, subscriptions] of this.subscriptions) {
      this.change(METADATA_ADDRESS, ["input"], (input) => withSubscriptions(recordOf(input), instance, subscriptions));
    }
    return withDocuments(this.wanted, [this.module.toDocument()]);
  }

  canEdit(module: string): boolean {
    return module === "";
  }

  hasBlock(address: string): boolean {
    return this.module.blocks.has(blockOf(address));
  }

  argumentOf(address: string, name: string): unknown {
    return own(this.module.blocks.get(blockOf(address)) ?? this.older.blocks.get(blockOf(address)), name);
  }

  addResource(address: string, body: Values): void {
    this.module.blocks.set(address, body);
    this.restoreReferences(body);
  }

  setArgument(address: string, path: ArgumentPath, value: unknown): void {
    if (keyOf(address)) this.keyedArguments.set(address, path, hclValue(value ?? null));
    else this.change(address, path, () => value);
    this.restoreReferences(value);
  }

  addDependency(address: string, dependency: string): void {
    this.change(address, ["depends_on"], (old) => [...new Set([...stringsOf(old), blockOf(dependency)])]);
  }

  createFirst(address: string): void {
    this.change(address, ["lifecycle", "create_before_destroy"], () => true);
  }

  destroyFirst({ address }: Resource): void {
    const graph = new DependencyGraph((block) => this.dependenciesOf(block));
    for (const [block, body] of this.module.blocks) {
      if (lifecycleOf(body).create_before_destroy && graph.reaches([block], (each) => each === blockOf(address)))
        this.change(block, ["lifecycle", "create_before_destroy"], () => false);
    }
  }

  addBlock(type: "moved" | "removed" | "import", body: Values): void {
    this.module[type].push(body);
  }

  keepManaging(address: string): void {
    this.module.removed = this.module.removed.filter(({ from }) => bareAddress(from) !== address);
  }

  addSubscription(instance: Instance, subscription: Subscription): void {
    append(this.subscriptions, instance, subscription);
  }

  /** The names of the outputs that this stack reads from others. */
  outputsRead(): string[] {
    this.writeKeyedArguments();
    return JSON.stringify([...this.module.blocks.values()]).match(/(?<=\.outputs\.)[\w-]+/g) ?? [];
  }

  /** A block that another stack keeps may read an output that the wanted configuration has dropped. */
  restoreOutputs(names: ReadonlySet<string>): void {
    for (const [name, body] of this.older.output) {
      if (!names.has(name) || this.module.output.has(name)) continue;
      if (referencesInJson(body).every((reference) => this.hasBlock(reference) || reference.startsWith("var.")))
        this.module.output.set(name, body);
    }
  }

  private writeKeyedArguments(): void {
    for (const argument of this.keyedArguments.takeAll()) {
      this.change(argument.address, argument.path, (old) => `\${${argument.expression(hclValue(old ?? null))}}`);
    }
  }

  private dependenciesOf(block: string): string[] {
    const [kind, name = ""] = block.split(".");
    if (kind === "local") return referencesInJson(this.module.locals.get(name)).map(blockOf);
    const body = (kind === "module" ? bodiesOf(this.module.module.get(name))[0] : this.module.blocks.get(block)) ?? {};
    const listed = [...stringsOf(body.depends_on), ...stringsOf(lifecycleOf(body).replace_triggered_by)];
    return referencesInJson([body, listed.map((address) => `\${${bareAddress(address)}}`)]).map(blockOf);
  }

  /** Copies from the older configuration what a value refers to and the wanted one has dropped. */
  private restoreReferences(value: unknown): void {
    const { module, older } = this;
    for (const reference of referencesInJson(value).map(blockOf)) {
      const [kind, name = ""] = reference.split(".");
      if (kind === "var") this.restore(name, older.variable, module.variable);
      else if (kind === "local") this.restore(name, older.locals, module.locals);
      else this.restore(reference, older.blocks, module.blocks);
    }
  }

  private restore<T>(name: string, from: ReadonlyMap<string, T>, to: Map<string, T>): void {
    const value = from.get(name);
    if (value === undefined || to.has(name)) return;
    to.set(name, value);
    this.restoreReferences(value);
  }

  private change(address: string, path: ArgumentPath, change: (old: unknown) => unknown): void {
    const body = this.module.blocks.get(blockOf(address));
    if (body) this.module.blocks.set(blockOf(address), withValue(body, path, change));
  }
}
