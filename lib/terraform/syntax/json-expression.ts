import { cached } from "../../support/collections";
import type { JsonNode } from "./json-node";
import { parseExpression, parseTemplate } from "./parse";
import { errorAt, TerraformSyntaxError } from "./syntax-error";
import type { Expression, Literal, NumberLiteral, ObjectConstructor, Parentheses, Range, Step, Tuple } from "./tree";

/** How Terraform reads the strings in a JSON value. That depends on the argument. */
export type StringMode = "template" | "bare" | "constant";

const PLAIN_REFERENCE = /^\$\{(?!(?:true|false|null)\.)[A-Za-z_][\w-]*(?:\.[A-Za-z_][\w-]*){1,8}\}$/;
const TEMPLATE_OPENER = /[$%]\{/;

class JsonExpression {
  constructor(private readonly node: JsonNode) {}

  get range(): Range | undefined {
    return this.node.range;
  }
}

class JsonLiteral extends JsonExpression implements Literal {
  readonly kind = "literal";

  constructor(
    node: JsonNode,
    readonly value: Literal["value"],
  ) {
    super(node);
  }
}

class JsonNumber extends JsonExpression implements NumberLiteral {
  readonly kind = "number";

  constructor(
    node: JsonNode,
    private readonly parsed: number,
  ) {
    super(node);
  }

  /** `JSON.parse` may have rounded a long number, so that one is read from the text. */
  get digits(): string {
    const digits = String(this.parsed);
    const range = digits.length > 15 || !Number.isFinite(this.parsed) ? this.range : undefined;
    return range ? range.source.text.slice(range.start, range.end) : digits;
  }
}

class JsonString extends JsonExpression implements Parentheses {
  readonly kind = "parentheses";
  readonly isJsonString = true;

  constructor(
    node: JsonNode,
    readonly inner: Expression,
  ) {
    super(node);
  }
}

class JsonTuple extends JsonExpression implements Tuple {
  readonly kind = "tuple";

  constructor(
    node: JsonNode,
    readonly items: readonly Expression[],
  ) {
    super(node);
  }
}

class JsonObject extends JsonExpression implements ObjectConstructor {
  readonly kind = "object";

  constructor(
    node: JsonNode,
    readonly entries: ObjectConstructor["entries"],
  ) {
    super(node);
  }
}

export function expressionOfJson(node: JsonNode, mode: StringMode): Expression {
  const { value } = node;
  if (typeof value === "string") return expressionOfString(node, value, mode);
  if (typeof value === "number") return new JsonNumber(node, value);
  if (Array.isArray(value))
    return new JsonTuple(
      node,
      node.items().map((item) => expressionOfJson(item, mode)),
    );
  if (!node.isObject) return new JsonLiteral(node, typeof value === "boolean" ? value : null);
  const entries = node.keys().flatMap((key) =>
    node.members(key).map((member) => ({
      key: expressionOfString(member, key, mode),
      value: expressionOfJson(member, mode),
    })),
  );
  return new JsonObject(node, entries);
}

/** Nearly every template that a program writes is one reference, such as `${type.name.id}`. It needs no grammar. */
function plainReference(text: string): Expression | undefined {
  if (!PLAIN_REFERENCE.test(text)) return undefined;
  const [root = "", ...names] = text.slice(2, -1).split(".");
  const steps = names.map((name): Step => ({ kind: "attribute", name }));
  return { kind: "traversal", of: { kind: "variable", name: root, range: undefined }, steps, range: undefined };
}

function expressionOfString(node: JsonNode, text: string, mode: StringMode): Expression {
  const isTemplate = mode !== "constant" && TEMPLATE_OPENER.test(text);
  if (!isTemplate && mode !== "bare") return new JsonLiteral(node, text);
  const { name, templates } = node.file;
  try {
    if (mode === "bare" && !text.startsWith("${")) return new JsonString(node, parseExpression(name, text));
    return new JsonString(node, plainReference(text) ?? cached(templates, text, () => parseTemplate(name, text)));
  } catch (error) {
    throw error instanceof TerraformSyntaxError ? errorAt(node, name, `in a string, ${error.reason}`) : error;
  }
}
