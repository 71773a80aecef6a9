import { groupBy, unique } from "../../support/collections";
import { counted } from "../../support/words";
import { errorAtOffset } from "./syntax-error";
import type { Attribute, Block, Body, Expression, Located, Range } from "./tree";

export class HclAttribute implements Attribute {
  constructor(
    readonly name: string,
    readonly expression: Expression,
    readonly range: Range,
  ) {}

  get bareExpression(): Expression {
    return this.expression;
  }

  get constantExpression(): Expression {
    return this.expression;
  }
}

export interface HclBlock extends Block {
  readonly range: Range;
}

type Item = HclAttribute | HclBlock;

/** Up to this many items, a search is quicker than a map, and takes no memory. */
const FEW_ITEMS = 16;

const nameOf = (item: Item): string => (item instanceof HclAttribute ? item.name : item.type);

export class HclBody implements Body {
  private readonly index: Map<string, Item[]> | undefined;
  private uniqueNames: readonly string[] | undefined;

  constructor(private readonly items: readonly Item[]) {
    this.index = items.length > FEW_ITEMS ? groupBy(items, nameOf) : undefined;
    const repeated = items.find((item) => item instanceof HclAttribute && this.attribute(item.name) !== item);
    if (!repeated) return;
    const { source, start } = repeated.range;
    throw errorAtOffset(source, start, "this argument is already set; expected each argument only once");
  }

  names(): readonly string[] {
    return (this.uniqueNames ??= unique(this.items.map(nameOf)));
  }

  attribute(name: string): HclAttribute | undefined {
    for (const item of this.candidates(name)) if (item instanceof HclAttribute && item.name === name) return item;
    return undefined;
  }

  attributes(): readonly Attribute[] {
    return this.items.filter((item) => item instanceof HclAttribute);
  }

  blocks(type: string, labelCount: number): readonly Block[] {
    const blocks = this.candidates(type).filter((item): item is HclBlock => "type" in item && item.type === type);
    const wrong = blocks.find(({ labels }) => labels.length !== labelCount);
    if (!wrong) return blocks;
    const { source, start } = wrong.range;
    throw errorAtOffset(source, start, `expected ${counted(labelCount, "label")} after "${type}"`);
  }

  locate(name: string): Located | undefined {
    return this.candidates(name).find((item) => nameOf(item) === name);
  }

  private candidates(name: string): readonly Item[] {
    return this.index ? (this.index.get(name) ?? []) : this.items;
  }
}
