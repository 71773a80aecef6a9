import { DEEPEST_NESTING, errorAtOffset } from "./syntax-error";
import type { Expression, Loop, Range, TemplatePart } from "./tree";

type Directive =
  | { readonly keyword: "$" | "if"; readonly expression: Expression }
  | { readonly keyword: "for"; readonly loop: Omit<Loop, "range"> }
  | { readonly keyword: "else" | "endif" | "endfor" };

/** One `${…}` or `%{…}`. */
interface Sequence {
  readonly directive: Directive;
  readonly stripsBefore: boolean;
  readonly stripsAfter: boolean;
  readonly range: Range;
}

/** Text comes one line at a time, because strip markers and indentation work on lines. */
export type TemplateToken = string | Sequence;

export function buildTemplate(tokens: readonly TemplateToken[], range: Range, isIndented = false): Expression {
  const [first] = tokens;
  if (tokens.length === 1 && typeof first === "object" && first.directive.keyword === "$") {
    return { kind: "parentheses", inner: first.directive.expression, range };
  }
  const stripped = applyStripMarkers(tokens);
  const parts = new DirectiveReader(isIndented ? removeIndentation(stripped) : stripped, range).all();
  const [text = ""] = parts;
  if (parts.length <= 1 && typeof text === "string") return { kind: "literal", value: text, range };
  return { kind: "template", parts: parts.slice(), range };
}

function applyStripMarkers(tokens: readonly TemplateToken[]): TemplateToken[] {
  return tokens.map((token, index) => {
    if (typeof token !== "string") return token;
    const [before, after] = [tokens[index - 1], tokens[index + 1]];
    const text = typeof before === "object" && before.stripsAfter ? token.trimStart() : token;
    return typeof after === "object" && after.stripsBefore ? text.trimEnd() : text;
  });
}

/** For `<<-`: takes the smallest indentation off every line that is not blank. */
function removeIndentation(tokens: readonly TemplateToken[]): TemplateToken[] {
  const endsLine = (token: TemplateToken | undefined): boolean => typeof token === "string" && token.endsWith("\n");
  const indentations = tokens.map((token, index) => {
    if (index > 0 && !endsLine(tokens[index - 1])) return Infinity;
    if (typeof token !== "string") return 0;
    const content = token.trimStart();
    return content === "" && endsLine(token) ? Infinity : token.length - content.length;
  });
  const smallest = indentations.reduce((a, b) => Math.min(a, b), Infinity);
  return tokens.map((token, index) =>
    typeof token === "string" && indentations[index] !== Infinity ? token.slice(smallest) : token,
  );
}

/** Pairs each `if` and `for` with its end. */
class DirectiveReader {
  private position = 0;

  constructor(
    private readonly tokens: readonly TemplateToken[],
    private readonly range: Range,
  ) {}

  all(): TemplatePart[] {
    const parts = this.parts(0);
    if (this.position < this.tokens.length) this.refuse("expected an if or for directive before this one");
    return parts;
  }

  /** Reads up to the next `else`, `endif` or `endfor`. */
  private parts(depth: number): TemplatePart[] {
    if (depth > DEEPEST_NESTING) this.refuse(`it is nested deeper than the limit of ${DEEPEST_NESTING}`);
    const parts: TemplatePart[] = [];
    for (let part = this.part(depth); part !== undefined; part = this.part(depth)) {
      const last = parts.at(-1);
      if (typeof part === "string" && typeof last === "string") parts[parts.length - 1] = last + part;
      else parts.push(part);
    }
    return parts;
  }

  private part(depth: number): TemplatePart | undefined {
    const token = this.tokens[this.position];
    if (token === undefined) return undefined;
    if (typeof token === "string") {
      this.position++;
      return token;
    }
    const { directive, range } = token;
    if (directive.keyword !== "$" && directive.keyword !== "if" && directive.keyword !== "for") return undefined;
    this.position++;
    if (directive.keyword === "$") return directive.expression;
    const parts = this.parts(depth + 1);
    if (directive.keyword === "for") {
      return { kind: "template-for", ...directive.loop, parts, range: this.closeWith("endfor", range) };
    }
    const whenFalse = this.accept("else") ? this.parts(depth + 1) : [];
    const condition = directive.expression;
    return { kind: "template-if", condition, whenTrue: parts, whenFalse, range: this.closeWith("endif", range) };
  }

  private accept(keyword: Directive["keyword"]): Sequence | undefined {
    const token = this.tokens[this.position];
    if (typeof token !== "object" || token.directive.keyword !== keyword) return undefined;
    this.position++;
    return token;
  }

  private closeWith(keyword: "endif" | "endfor", opening: Range): Range {
    const closing = this.accept(keyword) ?? this.refuse(`expected %{ ${keyword} }`);
    return { ...opening, end: closing.range.end };
  }

  private refuse(cause: string): never {
    const token = this.tokens[this.position];
    throw errorAtOffset(this.range.source, typeof token === "object" ? token.range.start : this.range.end, cause);
  }
}
