import { HclAttribute, HclBody, type HclBlock } from "./hcl-body";
import { DEEPEST_NESTING, errorAtOffset } from "./syntax-error";
import { buildTemplate, type TemplateToken } from "./template";
import type { Body, Expression, Operator, Range, Source } from "./tree";

const LOOSEST_FIRST: readonly (readonly Operator[])[] = [
  ["||"],
  ["&&"],
  ["==", "!="],
  ["<", "<=", ">", ">="],
  ["+", "-"],
  ["*", "/", "%"],
];

/** What the actions of hcl.peggy call. It is here so that it is type-checked. */
export class TreeBuilder {
  readonly template = buildTemplate;

  constructor(private readonly source: Source) {}

  refuse(cause: string, offset: number): never {
    throw errorAtOffset(this.source, offset, cause);
  }

  checkNesting(depth: number, offset: number): void {
    if (depth > DEEPEST_NESTING) this.refuse(`it is nested deeper than the limit of ${DEEPEST_NESTING}`, offset);
  }

  body(items: readonly (HclAttribute | HclBlock)[]): Body {
    return new HclBody(items);
  }

  item(name: string, rest: Expression | Pick<HclBlock, "labels" | "body">, range: Range): HclAttribute | HclBlock {
    if ("kind" in rest) return new HclAttribute(name, rest, range);
    return { type: name, labels: rest.labels, body: rest.body, range };
  }

  name(name: string, range: Range): Expression {
    if (name === "true" || name === "false") return { kind: "literal", value: name === "true", range };
    return name === "null" ? { kind: "literal", value: null, range } : { kind: "variable", name, range };
  }

  /** A bare name before `=` is the key itself, even if it is `true` or `null`. */
  key(key: Expression): Expression {
    if (key.kind === "variable") return { kind: "literal", value: key.name, range: key.range };
    return key.kind === "literal" && typeof key.value !== "string" ? { ...key, value: String(key.value) } : key;
  }

  line(tokens: TemplateToken[], ending: string): TemplateToken[] {
    const last = tokens.at(-1);
    return typeof last === "string" ? tokens.with(-1, last + ending) : [...tokens, ending];
  }

  /** Groups a flat run of operators by their precedence. */
  operation(first: Expression, rest: readonly (readonly [Operator, Expression])[], level = 0): Expression {
    const operators = LOOSEST_FIRST[level];
    if (!operators || rest.length === 0) return first;
    const head: (readonly [Operator, Expression])[] = [];
    const groups: { operator: Operator; start: Expression; tighter: typeof head }[] = [];
    for (const [operator, operand] of rest) {
      if (operators.includes(operator)) groups.push({ operator, start: operand, tighter: [] });
      else (groups.at(-1)?.tighter ?? head).push([operator, operand]);
    }
    const left = this.operation(first, head, level + 1);
    if (groups.length === 0) return left;
    return {
      kind: "operation",
      first: left,
      rest: groups.map(({ operator, start, tighter }) => ({
        operator,
        operand: this.operation(start, tighter, level + 1),
      })),
      range: { source: this.source, start: first.range?.start ?? 0, end: rest.at(-1)?.[1].range?.end ?? 0 },
    };
  }
}
