import { blockOf, keyOf, moduleOf } from "../model/address";
import { DATA } from "../model/resource-types";
import { own, stringsOf, type ArgumentPath, type Values } from "../model/values";
import { bareAddress, bodiesOf, Configuration, lifecycleOf } from "../terraform/config/blocks";
import { Dependencies, referencesIn } from "../terraform/graph/dependencies";
import type { ConfigurationInput } from "../inputs/input";
import { toExpression } from "../render/template";
import { SEAL_NAME } from "../check/seal";

function withValue(body: Values, [name = "", ...rest]: ArgumentPath, make: (old: unknown) => unknown): Values {
  return {
    ...body,
    [name]: rest.length === 0 ? make(body[name]) : withValue(bodiesOf(body[name])[0] ?? {}, rest, make),
  };
}

function expressionOf(json: unknown): string {
  return typeof json === "string" ? toExpression(json) : JSON.stringify(json ?? null);
}

/** A copy of one stack's wanted configuration, being edited into a step. */
export class Draft {
  readonly configuration: Configuration;

  constructor(
    private readonly wanted: ConfigurationInput,
    /** The older configuration, where that is the baseline. What is kept may need its variables and data sources. */
    readonly earlier: Configuration | undefined,
  ) {
    const setUp = earlier?.documents.map((document) => ({
      terraform: own(document, "terraform"),
      provider: own(document, "provider"),
    }));
    const { documents } = wanted.configuration;
    this.configuration = new Configuration(documents.length > 0 ? documents : (setUp ?? []));
    this.configuration.blocks.delete(`${DATA}.${SEAL_NAME}`);
  }

  get input(): ConfigurationInput {
    return { ...this.wanted, manifest: undefined, configuration: new Configuration([this.configuration.toDocument()]) };
  }

  bodyAt(address: string): Values | undefined {
    return this.configuration.blocks.get(blockOf(address))?.body;
  }

  /** Adds a block for what the wanted configuration has none for. One key of a block is moved to a block of its own. */
  keep(address: string, type: string, body: Values): string {
    const isOwnBlock = !keyOf(address) && !moduleOf(address) && !this.bodyAt(address);
    const kept = this.add(
      type,
      isOwnBlock ? address.slice(type.length + 1) : `kept_${address.replace(`${type}.`, "")}`,
      body,
    );
    if (kept !== address) this.configuration.moved.push({ from: address, to: kept });
    this.configuration.removed = this.configuration.removed.filter(({ from }) => bareAddress(from) !== address);
    return kept;
  }

  add(type: string, name: string, body: Values): string {
    const { blocks } = this.configuration;
    let address = `${type}.${name.replace(/[^\w-]+/g, "_").replace(/^(?=[\d-])/, "_")}`;
    while (blocks.has(address)) address += "_";
    blocks.set(address, { address, type, isManaged: true, body });
    this.carry(body);
    return address;
  }

  /** Sets an argument for one instance. The others of a `count` or `for_each` keep their own expression. */
  set(address: string, path: ArgumentPath, json: unknown): void {
    const key = keyOf(address).slice(1, -1);
    const isThisOne = `${key.startsWith('"') ? "each.key" : "count.index"} == ${key}`;
    const choose = (old: unknown): unknown =>
      key ? `\${${isThisOne} ? ${expressionOf(json)} : ${expressionOf(old)}}` : json;
    this.edit(address, (body) => withValue(body, path, choose));
    this.carry(json);
  }

  addDependency(address: string, on: string): void {
    this.edit(address, (body) => ({ ...body, depends_on: [...new Set([...stringsOf(body.depends_on), blockOf(on)])] }));
  }

  setCreateFirst(address: string, isSet: boolean): void {
    this.edit(address, (body) => ({ ...body, lifecycle: { ...lifecycleOf(body), create_before_destroy: isSet } }));
  }

  /** The block and every other that depends on it. */
  withDependents(address: string): string[] {
    const dependencies = new Dependencies(this.configuration);
    return [...this.configuration.blocks.keys()].filter(
      (other) => other === blockOf(address) || dependencies.records(other, blockOf(address)),
    );
  }

  drop(address: string): void {
    const { blocks, output } = this.configuration;
    const dropped = new Set(this.withDependents(address));
    for (const each of dropped) blocks.delete(each);
    for (const [name, body] of output)
      if (referencesIn(body).some((reference) => dropped.has(blockOf(reference)))) output.delete(name);
  }

  /** Copies from the older configuration what an expression refers to and the wanted one has dropped. */
  carry(json: unknown): void {
    const { configuration, earlier } = this;
    const copy = <T>(from: ReadonlyMap<string, T> | undefined, to: Map<string, T>, name: string): void => {
      const value = to.has(name) ? undefined : from?.get(name);
      if (value === undefined) return;
      to.set(name, value);
      this.carry(value);
    };
    for (const reference of referencesIn(json).map(blockOf)) {
      if (reference.startsWith("var.")) copy(earlier?.variable, configuration.variable, reference.slice("var.".length));
      else if (reference.startsWith("local."))
        copy(earlier?.locals, configuration.locals, reference.slice("local.".length));
      else copy(earlier?.blocks, configuration.blocks, reference);
    }
  }

  private edit(address: string, change: (body: Values) => Values): void {
    const block = this.configuration.blocks.get(blockOf(address));
    if (block) this.configuration.blocks.set(block.address, { ...block, body: change(block.body) });
  }
}
