import { expressionOfJson } from "./json-expression";
import { JsonFile, type JsonNode } from "./json-node";
import { errorAt } from "./syntax-error";
import type { Attribute, Block, Body, Expression, Located, Range } from "./tree";

const COMMENT_KEY = "//";
const NO_LABELS: readonly string[] = [];

/** Terraform JSON that was parsed already or made in memory. With the text, it has positions and its repeated keys count. */
export function jsonBody(file: string, document: unknown, text?: string): Body {
  return new JsonBody(requireObject(new JsonFile(file, text).root(document)));
}

function requireObject(node: JsonNode): JsonNode {
  if (node.isObject) return node;
  const key = node.key ?? node.parent?.key;
  throw errorAt(node, node.file.name, `expected an object${key === undefined ? "" : ` for "${key}"`}`);
}

function keysOf(object: JsonNode): string[] {
  return object.keys(COMMENT_KEY);
}

class JsonAttribute implements Attribute {
  private template: Expression | undefined;

  constructor(
    readonly name: string,
    private readonly node: JsonNode,
  ) {}

  get range(): Range | undefined {
    return this.node.rangeWithKey;
  }

  get expression(): Expression {
    return (this.template ??= expressionOfJson(this.node, "template"));
  }

  get bareExpression(): Expression {
    return expressionOfJson(this.node, "bare");
  }

  get constantExpression(): Expression {
    return expressionOfJson(this.node, "constant");
  }
}

class JsonBlock implements Block {
  readonly body: Body;

  constructor(
    readonly type: string,
    readonly labels: readonly string[],
    private readonly node: JsonNode,
  ) {
    this.body = new JsonBody(node);
  }

  get range(): Range | undefined {
    return this.node.rangeWithKey;
  }
}

/** Each label is one more level of objects, and each level may be a list of them. */
function addBlocks(blocks: Block[], node: JsonNode, type: string, labels: readonly string[], labelCount: number): void {
  if (node.value === null) return;
  for (const item of node.items()) {
    const object = requireObject(item);
    if (labels.length === labelCount) {
      blocks.push(new JsonBlock(type, labels, object));
      continue;
    }
    for (const key of keysOf(object))
      for (const member of object.members(key)) addBlocks(blocks, member, type, [...labels, key], labelCount);
  }
}

class JsonBody implements Body {
  constructor(private readonly object: JsonNode) {}

  names(): readonly string[] {
    return keysOf(this.object);
  }

  attribute(name: string): Attribute | undefined {
    const node = this.object.lastMember(name);
    return node && new JsonAttribute(name, node);
  }

  attributes(): readonly Attribute[] {
    return this.names().flatMap((name) => this.object.members(name).map((node) => new JsonAttribute(name, node)));
  }

  blocks(type: string, labelCount: number): readonly Block[] {
    const blocks: Block[] = [];
    for (const member of this.object.members(type)) addBlocks(blocks, member, type, NO_LABELS, labelCount);
    return blocks;
  }

  plainValue(name: string): unknown {
    return this.object.plainMember(name);
  }

  locate(name: string): Located | undefined {
    return this.attribute(name);
  }
}
