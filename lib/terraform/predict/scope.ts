import { formatKey } from "../../model/address";
import { cached } from "../../support/collections";
import { InputError } from "../../support/input-error";
import { figure } from "../../support/words";
import { LIMITS } from "../../io/limits";
import { elementsOf } from "./arguments";
import type { Block, Configuration } from "../config/blocks";
import { Evaluator, Lookup, untraced, type Repetition } from "./evaluator";
import { isScalar } from "./functions";

/** One instance of a block: the block itself, or one key of its `count` or `for_each`. */
export interface BlockInstance {
  readonly block: Block;
  readonly address: string;
  readonly key?: string | number;
  readonly repetition?: Repetition;
}

/** What the names in one root module's expressions stand for. Input variables are unknown: any default can be overridden. */
export class Scope {
  readonly evaluator: Evaluator;
  private readonly expansions = new Map<Block, readonly BlockInstance[] | null>();
  private readonly values = new Map<string, unknown>();
  private expanded = 0;

  constructor(
    private readonly file: string,
    stackId: string,
    private readonly configuration: Configuration,
    private readonly attributeOf: (instance: BlockInstance, attribute: string) => unknown,
  ) {
    const roots = new Map<string, Lookup>();
    this.evaluator = new Evaluator(stackId, (name) => cached(roots, name, () => this.root(name)));
  }

  /** Undefined when its `count` or `for_each` is unknown. */
  instancesOf(block: Block): readonly BlockInstance[] | undefined {
    if (!this.expansions.has(block)) {
      this.expansions.set(block, null);
      this.expansions.set(block, this.expand(block) ?? null);
    }
    return this.expansions.get(block) ?? undefined;
  }

  output(name: string): unknown {
    return this.once(`output.${name}`, () => this.evaluator.evaluate(this.configuration.output.get(name)?.value));
  }

  /** The repetitions that a `for_each` makes. Undefined when it is unknown. */
  forEach(json: unknown, label: string): { key: string | number; repetition: Repetition }[] | undefined {
    return elementsOf(untraced(this.evaluator.evaluate(json)), true)?.map(([key, value]) => ({
      key,
      repetition: { names: new Map([["each", { key, value }]]), label: label + formatKey(key) },
    }));
  }

  private root(name: string): Lookup {
    if (name === "data") return new Lookup((type) => new Lookup((label) => this.block(`data.${type}.${label}`)));
    if (name !== "local") return new Lookup((label) => this.block(`${name}.${label}`));
    return new Lookup((local) =>
      this.once(`local.${local}`, () => this.evaluator.evaluate(this.configuration.locals.get(local))),
    );
  }

  /** A value that refers to itself is unknown. */
  private once(key: string, make: () => unknown): unknown {
    if (!this.values.has(key)) {
      this.values.set(key, undefined);
      this.values.set(key, make());
    }
    return this.values.get(key);
  }

  private block(address: string): unknown {
    return this.once(address, () => {
      const block = this.configuration.blocks.get(address);
      const instances = block && this.instancesOf(block);
      if (!instances) return undefined;
      const lookups = instances.map((instance) => new Lookup((attribute) => this.attributeOf(instance, attribute)));
      if (block.body.count != null) return lookups;
      if (block.body.for_each == null) return lookups[0];
      return Object.fromEntries(instances.map(({ key }, index) => [key, lookups[index]]));
    });
  }

  private expand(block: Block): BlockInstance[] | undefined {
    const { address, body } = block;
    if (body.for_each != null) {
      const repeats = this.forEach(body.for_each, address);
      this.spend(repeats?.length ?? 0);
      return repeats?.map(({ key, repetition }) => ({ block, address: repetition.label, key, repetition }));
    }
    if (body.count == null) return [{ block, address }];
    const count = untraced(this.evaluator.evaluate(body.count));
    if (!isScalar(count) || !Number.isInteger(Number(count)) || Number(count) < 0) return undefined;
    this.spend(Number(count));
    return Array.from({ length: Number(count) }, (_, index) => {
      const repetition = { names: new Map([["count", { index }]]), label: address + formatKey(index) };
      return { block, address: repetition.label, key: index, repetition };
    });
  }

  private spend(instances: number): void {
    if ((this.expanded += instances) <= LIMITS.expandedResources) return;
    throw new InputError(
      this.file,
      `count and for_each make more than the limit of ${figure(LIMITS.expandedResources)} resources`,
    );
  }
}
