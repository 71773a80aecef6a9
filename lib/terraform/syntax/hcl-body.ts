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

export class HclBody implements Body {
  private readonly attributesByName = new Map<string, HclAttribute>();
  private readonly allBlocks: HclBlock[] = [];
  private blocksByType: Map<string, HclBlock[]> | undefined;

  constructor(items: readonly (HclAttribute | HclBlock)[]) {
    for (const item of items) {
      if (item instanceof HclAttribute) this.add(item);
      else this.allBlocks.push(item);
    }
  }

  names(): readonly string[] {
    const names = [...this.attributesByName.keys()];
    return this.allBlocks.length === 0 ? names : unique([...names, ...this.allBlocks.map(({ type }) => type)]);
  }

  attribute(name: string): Attribute | undefined {
    return this.attributesByName.get(name);
  }

  attributes(): readonly Attribute[] {
    return [...this.attributesByName.values()];
  }

  blocks(type: string, labelCount: number): readonly Block[] {
    const blocks = this.blocksOfType(type);
    const wrong = blocks.find(({ labels }) => labels.length !== labelCount);
    if (!wrong) return blocks;
    const { source, start } = wrong.range;
    throw errorAtOffset(source, start, `expected ${counted(labelCount, "label")} after "${type}"`);
  }

  locate(name: string): Located | undefined {
    return this.attribute(name) ?? this.blocksOfType(name)[0];
  }

  private blocksOfType(wanted: string): readonly HclBlock[] {
    if (this.allBlocks.length === 0) return this.allBlocks;
    this.blocksByType ??= groupBy(this.allBlocks, ({ type }) => type);
    return this.blocksByType.get(wanted) ?? [];
  }

  private add(attribute: HclAttribute): void {
    if (this.attributesByName.has(attribute.name)) {
      const { source, start } = attribute.range;
      throw errorAtOffset(source, start, "this argument is already set; expected each argument only once");
    }
    this.attributesByName.set(attribute.name, attribute);
  }
}
