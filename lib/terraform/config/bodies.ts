import { formatKey } from "../../model/address";
import type { ArgumentPath } from "../../model/values";
import { InputError } from "../../support/input-error";
import { asList } from "../syntax/references";
import type { Attribute, Block, Body, Expression } from "../syntax/tree";

/** JSON may have an expression in place of a block. That is for `invalid-value` to judge. */
export function nestedBlocks(body: Body, name: string): readonly Block[] {
  try {
    return body.blocks(name, 0);
  } catch (error) {
    if (error instanceof InputError && body.attribute(name)) return [];
    throw error;
  }
}

/** The first nested block of a type that has no labels. */
export function innerBody(body: Body | undefined, type: string): Body | undefined {
  return body && nestedBlocks(body, type)[0]?.body;
}

/** The first nested block of a type, or the content of a dynamic block that makes such blocks. */
export function nestedBody(body: Body | undefined, type: string): Body | undefined {
  const dynamic = (): Body | undefined => body?.blocks("dynamic", 1).find(({ labels }) => labels[0] === type)?.body;
  return innerBody(body, type) ?? innerBody(dynamic(), "content");
}

/** The body that holds the last name of a path. */
export function bodyAround(body: Body | undefined, path: ArgumentPath): Body | undefined {
  return path.slice(0, -1).reduce(nestedBody, body);
}

export function attributeAt(body: Body | undefined, path: ArgumentPath): Attribute | undefined {
  return bodyAround(body, path)?.attribute(path.at(-1) ?? "");
}

export function lifecycleArgument(body: Body, name: string): Attribute | undefined {
  return innerBody(body, "lifecycle")?.attribute(name);
}

/** A string of JSON that holds a template counts as parentheses too. */
export function withoutParentheses(expression: Expression | undefined): Expression | undefined {
  return expression?.kind === "parentheses" ? withoutParentheses(expression.inner) : expression;
}

function literalOf(expression: Expression | undefined): unknown {
  const inner = withoutParentheses(expression);
  return inner?.kind === "literal" ? inner.value : undefined;
}

/** An argument that Terraform needs as a plain string, such as `source`. */
export function constantText(attribute: Attribute | undefined): string | undefined {
  const value = literalOf(attribute?.constantExpression);
  return typeof value === "string" ? value : undefined;
}

/** An argument that Terraform needs as a plain `true` or `false`, such as `create_before_destroy`. */
export function constantFlag(attribute: Attribute | undefined): boolean | undefined {
  if (!attribute) return undefined;
  const word = String(literalOf(attribute.expression));
  return word === "true" || word === "false" ? word === "true" : undefined;
}

/** The argument's expression, unless it is absent or a plain `null`, which means the same. */
export function statedExpression(attribute: Attribute | undefined): Expression | undefined {
  const expression = attribute?.expression;
  return literalOf(expression) === null ? undefined : expression;
}

/** The items of an argument such as `depends_on`. A single item counts as a list of one. */
export function bareItems(attribute: Attribute | undefined): readonly Expression[] {
  return attribute ? (asList(attribute.bareExpression) ?? [attribute.bareExpression]) : [];
}

type KeyReader = (key: Expression) => string | number | undefined;

function constantKey(key: Expression): string | number | undefined {
  if (key.kind === "number") return Number(key.digits);
  const value = literalOf(key);
  return typeof value === "string" ? value : undefined;
}

/** The address that an expression names, as in a `moved` block. Undefined when it is none, or a key is unknown. */
export function addressOf(expression: Expression | undefined, readKey: KeyReader = constantKey): string | undefined {
  if (expression?.kind === "parentheses") return addressOf(expression.inner, readKey);
  if (expression?.kind !== "traversal" || expression.of.kind !== "variable") return undefined;
  let address = expression.of.name;
  for (const step of expression.steps) {
    const key = step.kind === "index" ? readKey(step.key) : undefined;
    if (step.kind === "attribute") address += `.${step.name}`;
    else if (key === undefined) return undefined;
    else address += formatKey(key);
  }
  return address;
}
