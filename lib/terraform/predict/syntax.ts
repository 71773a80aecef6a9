import { endOf, splitTemplate, type TemplatePart } from "../../render/template";

/** The part of Terraform's expression language that is evaluated here. Operators are calls. */
export type Node =
  | { readonly kind: "value"; readonly value: unknown }
  | { readonly kind: "template"; readonly parts: readonly TemplatePart[] }
  | { readonly kind: "name"; readonly name: string }
  | { readonly kind: "access"; readonly of: Node; readonly key: Node }
  | { readonly kind: "list"; readonly items: readonly Node[] }
  | { readonly kind: "object"; readonly entries: readonly (readonly [Node, Node])[] }
  | { readonly kind: "call"; readonly name: string; readonly items: readonly Node[] };

const KEYWORDS = new Map([
  ["true", true],
  ["false", false],
  ["null", null],
]);
const OPERATORS_LOOSEST_FIRST = [/\|\|/y, /&&/y, /==|!=/y, /<=|>=|<|>/y, /[+-]/y, /[*/%]/y];
const [SPACE, NAME, NUMBER, INDEX] = [/\s*/y, /[A-Za-z_][\w-]*/y, /\d+(?:\.\d+)?/y, /\d+/y];
const DEEPEST = 100;

class Unsupported extends Error {}

const value = (content: unknown): Node => ({ kind: "value", value: content });

class Parser {
  private position = 0;
  private depth = 0;

  constructor(private readonly text: string) {}

  whole(): Node {
    const node = this.expression();
    this.skipSpace();
    if (this.position < this.text.length) throw new Unsupported();
    return node;
  }

  private skipSpace(): void {
    SPACE.lastIndex = this.position;
    this.position += SPACE.exec(this.text)?.[0].length ?? 0;
  }

  private match(pattern: RegExp): string | undefined {
    this.skipSpace();
    pattern.lastIndex = this.position;
    const found = pattern.exec(this.text)?.[0];
    this.position += found?.length ?? 0;
    return found;
  }

  private accept(character: string): boolean {
    this.skipSpace();
    return this.text[this.position] === character && ++this.position > 0;
  }

  private expect(character: string): void {
    if (!this.accept(character)) throw new Unsupported();
  }

  private deeper(): void {
    if (++this.depth > DEEPEST) throw new Unsupported();
  }

  private expression(): Node {
    const depth = this.depth;
    this.deeper();
    let node = this.operation(0);
    if (this.accept("?")) {
      const whenTrue = this.expression();
      this.expect(":");
      node = { kind: "call", name: "?", items: [node, whenTrue, this.expression()] };
    }
    this.depth = depth;
    return node;
  }

  private operation(level: number): Node {
    const operator = OPERATORS_LOOSEST_FIRST[level];
    if (!operator) return this.accept("!") ? { kind: "call", name: "!", items: [this.traversal()] } : this.traversal();
    let node = this.operation(level + 1);
    for (let name = this.match(operator); name; name = this.match(operator)) {
      this.deeper();
      node = { kind: "call", name, items: [node, this.operation(level + 1)] };
    }
    return node;
  }

  private traversal(): Node {
    for (let node = this.term(); ; this.deeper()) {
      if (this.accept(".")) {
        const key = this.match(NAME) ?? this.match(INDEX);
        if (key === undefined) throw new Unsupported();
        node = { kind: "access", of: node, key: value(key) };
      } else if (this.accept("[")) {
        node = { kind: "access", of: node, key: this.expression() };
        this.expect("]");
      } else return node;
    }
  }

  private term(): Node {
    if (this.accept('"')) return this.string();
    if (this.accept("[")) return { kind: "list", items: this.until("]", () => this.expression()) };
    if (this.accept("{")) return { kind: "object", entries: this.until("}", () => this.entry()) };
    if (this.accept("(")) {
      const node = this.expression();
      this.expect(")");
      return node;
    }
    const sign = this.accept("-") ? -1 : 1;
    const number = this.match(NUMBER);
    if (number !== undefined) return value(sign * Number(number));
    const name = this.match(NAME);
    if (name === undefined || name === "for" || sign < 0) throw new Unsupported();
    if (this.accept("(")) return { kind: "call", name, items: this.until(")", () => this.expression()) };
    return KEYWORDS.has(name) ? value(KEYWORDS.get(name)) : { kind: "name", name };
  }

  private until<T>(closer: string, item: () => T): T[] {
    const items = [];
    while (!this.accept(closer)) {
      items.push(item());
      this.accept(",");
    }
    return items;
  }

  private entry(): [Node, Node] {
    const key = this.expression();
    if (!this.accept("=")) this.expect(":");
    return [key.kind === "name" ? value(key.name) : key, this.expression()];
  }

  private string(): Node {
    const end = endOf("string", this.text, this.position);
    if (end < 0) throw new Unsupported();
    const parts = splitTemplate(this.text.slice(this.position, end));
    this.position = end + 1;
    const unescaped = (part: TemplatePart): TemplatePart =>
      typeof part === "string" ? (JSON.parse(`"${part}"`) as string) : part;
    return { kind: "template", parts: parts.map(unescaped) };
  }
}

const PLAIN_TRAVERSAL = /^[a-z_][\w-]*(?:\.[A-Za-z_][\w-]*){1,5}$/;

/** Undefined for what is not understood here, such as `for` and splats. Its value then counts as unknown. */
export function parseExpression(text: string): Node | undefined {
  if (PLAIN_TRAVERSAL.test(text)) {
    const [name = "", ...keys] = text.split(".");
    return keys.reduce<Node>((of, key) => ({ kind: "access", of, key: value(key) }), { kind: "name", name });
  }
  try {
    return new Parser(text).whole();
  } catch (error) {
    if (error instanceof Unsupported || error instanceof SyntaxError) return undefined;
    throw error;
  }
}
