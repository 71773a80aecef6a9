import type { Expression, Loop, Reference, Step, TemplatePart } from "./tree";

/** Everything that an expression refers to, except the names that its own `for` expressions declare. */
export function referencesOf(expression: Expression): Reference[] {
  const references: Reference[] = [];
  collect(expression, [], references);
  return references;
}

/** The reference, if the expression is nothing more than one, as in `depends_on` and `moved`. */
export function asReference(expression: Expression): Reference | undefined {
  if (expression.kind === "parentheses") return asReference(expression.inner);
  if (expression.kind === "variable") return [expression.name];
  if (expression.kind !== "traversal" || expression.of.kind !== "variable") return undefined;
  const keys = constantKeys(expression.steps);
  return keys.length === expression.steps.length ? [expression.of.name, ...keys] : undefined;
}

/** The items, if the expression is written as a list. */
export function asList(expression: Expression): readonly Expression[] | undefined {
  if (expression.kind === "parentheses") return asList(expression.inner);
  return expression.kind === "tuple" ? expression.items : undefined;
}

function constantKeys(steps: readonly Step[]): (string | number)[] {
  const keys: (string | number)[] = [];
  for (const step of steps) {
    const key = constantKey(step);
    if (key === undefined) break;
    keys.push(key);
  }
  return keys;
}

function constantKey(step: Step): string | number | undefined {
  if (step.kind === "attribute") return step.name;
  if (step.kind === "splat") return undefined;
  if (step.key.kind === "number") return Number(step.key.digits);
  return step.key.kind === "literal" && typeof step.key.value === "string" ? step.key.value : undefined;
}

function collect(node: TemplatePart | undefined, declared: readonly string[], found: Reference[]): void {
  if (node === undefined || typeof node === "string") return;
  if (node.kind === "opaque") {
    for (const reference of node.references) found.push(reference);
  } else if (node.kind === "variable") {
    if (!declared.includes(node.name)) found.push([node.name]);
  } else if (node.kind === "traversal") {
    if (node.of.kind !== "variable") collect(node.of, declared, found);
    else if (!declared.includes(node.of.name)) found.push([node.of.name, ...constantKeys(node.steps)]);
    for (const key of indexKeys(node.steps)) collect(key, declared, found);
  } else if (node.kind === "for" || node.kind === "template-for") {
    collect(node.collection, declared, found);
    const inner = [...declared, ...namesDeclaredBy(node)];
    const children = node.kind === "for" ? [node.key, node.value, node.condition] : node.parts;
    for (const child of children) collect(child, inner, found);
  } else {
    for (const child of childrenOf(node)) collect(child, declared, found);
  }
}

function namesDeclaredBy({ keyName, valueName }: Loop): string[] {
  return keyName === undefined ? [valueName] : [keyName, valueName];
}

function indexKeys(steps: readonly Step[]): Expression[] {
  return steps.flatMap((step) => {
    if (step.kind === "splat") return indexKeys(step.steps);
    return step.kind === "index" ? [step.key] : [];
  });
}

function childrenOf(node: Expression): readonly TemplatePart[] {
  switch (node.kind) {
    case "template":
      return node.parts;
    case "template-if":
      return [node.condition, ...node.whenTrue, ...node.whenFalse];
    case "tuple":
      return node.items;
    case "object":
      return node.entries.flatMap(({ key, value }) => [key, value]);
    case "call":
      return node.arguments;
    case "unary":
      return [node.operand];
    case "operation":
      return [node.first, ...node.rest.map(({ operand }) => operand)];
    case "conditional":
      return [node.condition, node.whenTrue, node.whenFalse];
    case "parentheses":
      return [node.inner];
    default:
      return [];
  }
}
