import { expressionOfJson } from "./json-expression";
import { JsonFile, type JsonNode } from "./json-node";
import { errorAt } from "./syntax-error";
import type { Attribute, Block, Body, Expression, Located, Range } from "./tree";

const COMMENT_KEY = "//";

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
  return object.keys().filter((key) => key !== COMMENT_KEY);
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

class JsonBody implements Body {
  constructor(private readonly object: JsonNode) {}

  names(): readonly string[] {
    return keysOf(this.object);
  }

  attribute(name: string): Attribute | undefined {
    const node = this.object.members(name).at(-1);
    return node && new JsonAttribute(name, node);
  }

  attributes(): readonly Attribute[] {
    return this.names().flatMap((name) => this.object.members(name).map((node) => new JsonAttribute(name, node)));
  }

  blocks(type: string, labelCount: number): readonly Block[] {
    const blocks: Block[] = [];
    const members = this.object.members(type);
    if (members.length === 0) return blocks;
    // Each label is one more level of objects, and each level may be a list of them.
    const collect = (node: JsonNode, labels: readonly string[]): void => {
      if (node.value === null) return;
      for (const object of node.items().map(requireObject)) {
        if (labels.length === labelCount) blocks.push(new JsonBlock(type, labels, object));
        else
          for (const key of keysOf(object)) for (const member of object.members(key)) collect(member, [...labels, key]);
      }
    };
    for (const member of members) collect(member, []);
    return blocks;
  }

  plainValue(name: string): unknown {
    return this.object.plainMember(name);
  }

  locate(name: string): Located | undefined {
    return this.attribute(name);
  }
}
