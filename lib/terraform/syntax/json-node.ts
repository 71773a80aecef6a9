import type { Node } from "jsonc-parser";
import { jsoncParser } from "../../io/lazy-modules";
import { cached, groupBy } from "../../support/collections";
import type { Expression, Located, Range, Source } from "./tree";

/** An object in which a key is repeated, with every value of each key. `JSON.parse` would keep only the last. */
class RepeatedKeys {
  constructor(readonly values: ReadonlyMap<string, readonly unknown[]>) {}
}

export class JsonFile {
  /** Thousands of resources write the same reference to their instance. */
  readonly templates = new Map<string, Expression>();
  private readonly source: Source | undefined;
  private tree: Node | undefined;
  private readonly properties = new Map<Node, Map<string, Node[]>>();

  constructor(
    readonly name: string,
    text: string | undefined,
  ) {
    this.source = text === undefined ? undefined : { file: name, text };
  }

  root(document: unknown): JsonNode {
    const mayRepeatKeys = this.source && countKeysInText(this.source.text) > countKeys(document);
    const tree = mayRepeatKeys ? this.parsed() : undefined;
    return new JsonNode(this, tree ? this.withRepeatedKeys(tree) : document, undefined, undefined, 0);
  }

  /** Finds a value in the text, which is parsed for this the first time. */
  find({ parent, key, index }: JsonNode): Node | undefined {
    if (!parent) return this.parsed();
    const outer = this.find(parent);
    if (!outer) return undefined;
    return key === undefined ? outer.children?.[index] : this.propertiesOf(outer).get(key)?.[index]?.children?.[1];
  }

  rangeOf(node: Node | undefined): Range | undefined {
    return node && this.source && { source: this.source, start: node.offset, end: node.offset + node.length };
  }

  private parsed(): Node | undefined {
    return (this.tree ??= this.source && jsoncParser().parseTree(this.source.text));
  }

  private propertiesOf(object: Node): Map<string, Node[]> {
    const keyOf = (property: Node): string => String(property.children?.[0]?.value);
    return cached(this.properties, object, () => groupBy(object.children ?? [], keyOf));
  }

  private withRepeatedKeys(node: Node | undefined): unknown {
    if (node?.type === "array") return node.children?.map((item) => this.withRepeatedKeys(item));
    if (node?.type !== "object") return node?.value;
    const values = new Map<string, unknown[]>();
    for (const [key, properties] of this.propertiesOf(node)) {
      values.set(
        key,
        properties.map(({ children }) => this.withRepeatedKeys(children?.[1])),
      );
    }
    return new RepeatedKeys(values);
  }
}

/** Never too few: it leaves out only a quote that one backslash escapes. */
function countKeysInText(text: string): number {
  const endOfKey = /"(?<![^\\]\\")\s*:/g;
  let count = 0;
  while (endOfKey.test(text)) count++;
  return count;
}

function countKeys(value: unknown): number {
  if (typeof value !== "object" || value === null) return 0;
  const members = Object.values(value);
  return members.reduce<number>(
    (count, member) => count + countKeys(member),
    Array.isArray(value) ? 0 : members.length,
  );
}

/** A value in a JSON document, with the way to it. */
export class JsonNode implements Located {
  constructor(
    readonly file: JsonFile,
    readonly value: unknown,
    readonly parent: JsonNode | undefined,
    /** Undefined for an item of a list. */
    readonly key: string | undefined,
    /** Its place in a list, or among the values of a repeated key. */
    readonly index: number,
  ) {}

  get range(): Range | undefined {
    return this.file.rangeOf(this.file.find(this));
  }

  /** The range from its key to its end. An item of a list has no key. */
  get rangeWithKey(): Range | undefined {
    const node = this.file.find(this);
    return this.file.rangeOf(this.key === undefined ? node : node?.parent);
  }

  get isObject(): boolean {
    return typeof this.value === "object" && this.value !== null && !Array.isArray(this.value);
  }

  /** The items of a list. Any other value is its own only item. */
  items(): JsonNode[] {
    if (!Array.isArray(this.value)) return [this];
    return this.value.map((item, index) => new JsonNode(this.file, item, this, undefined, index));
  }

  keys(except?: string): string[] {
    if (this.value instanceof RepeatedKeys) return [...this.value.values.keys()].filter((key) => key !== except);
    const object = this.value as Record<string, unknown>;
    return Object.keys(object).filter((key) => key !== except && object[key] !== undefined);
  }

  /** The values of a key: none, one, or more when the key is repeated. */
  members(key: string): JsonNode[] {
    if (this.value instanceof RepeatedKeys) {
      return (this.value.values.get(key) ?? []).map((value, index) => new JsonNode(this.file, value, this, key, index));
    }
    const member = this.lastMember(key);
    return member ? [member] : [];
  }

  lastMember(key: string): JsonNode | undefined {
    if (this.value instanceof RepeatedKeys) return this.members(key).at(-1);
    const value = this.plainMember(key);
    return value === undefined ? undefined : new JsonNode(this.file, value, this, key, 0);
  }

  /** Undefined in a file with repeated keys, whose objects are not plain data. */
  plainMember(key: string): unknown {
    const object = this.value as Record<string, unknown>;
    return !(object instanceof RepeatedKeys) && Object.hasOwn(object, key) ? object[key] : undefined;
  }
}
