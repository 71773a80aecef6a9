import { cached } from "../../support/collections";
import type { ResourceReference } from "../../model/resource";
import { isUnknown, nameOf, unknown, type MaybeUnknown } from "../../model/unknown";
import { isRecord, own } from "../../model/values";
import { splitTemplate, type TemplatePart } from "../../render/template";
import { FUNCTIONS, isScalar } from "./functions";
import { parseExpression, type Node } from "./syntax";

/** An object whose attributes are worked out when asked for. Undefined stands for "cannot tell". */
export class Lookup {
  constructor(readonly get: (key: string) => unknown) {}
}

/** An attribute's value with the resource that it came from. It survives locals, indexing and conditionals. */
export class Traced {
  constructor(
    readonly value: unknown,
    readonly referent: ResourceReference,
  ) {}
}

/** The repetition that an expression is evaluated for. */
export interface Repetition {
  /** `each`, `count`, or a dynamic block's iterator. */
  readonly names: ReadonlyMap<string, unknown>;
  /** Tells apart the unknowns of different repetitions. */
  readonly label: string;
}

/** A key that a known collection lacks, which is what `try` passes over. */
const MISSING = Symbol("missing");
const DEEPEST = 300;
const LONGEST_TEXT = 1_000_000;
const MOST_VALUES = 10_000_000;

export function untraced(value: unknown): unknown {
  return value instanceof Traced ? value.value : value;
}

export function concatenate(parts: readonly MaybeUnknown<string>[]): MaybeUnknown<string> {
  const text = parts.map(nameOf).join("");
  const unknowns = parts.filter(isUnknown);
  return unknowns[0]
    ? unknown(
        text,
        unknowns[0].stack,
        unknowns.some((part) => part.isNew),
      )
    : text;
}

function isLiteral(json: unknown): boolean {
  if (typeof json !== "object" || json === null) return typeof json !== "string" || !json.includes("{");
  if (Array.isArray(json)) return json.every(isLiteral);
  for (const key in json) if (key.includes("{") || !isLiteral((json as never)[key])) return false;
  return true;
}

function access(collection: unknown, key: unknown): unknown {
  if (collection === MISSING || collection === null) return MISSING;
  if (!isScalar(key)) return undefined;
  if (collection instanceof Lookup) return collection.get(String(key));
  if (!Array.isArray(collection) && !isRecord(collection)) return undefined;
  return Object.hasOwn(collection, String(key)) ? (collection as never)[String(key)] : MISSING;
}

/** Evaluates the values of Terraform JSON as far as they can be known before a plan. */
export class Evaluator {
  private readonly parsed = new Map<string, Node | null>();
  /** Thousands of resources spell the same reference to their instance. */
  private readonly references = new Map<string, Traced>();
  private depth = 0;
  private allowance = MOST_VALUES;

  constructor(
    private readonly stack: string,
    private readonly lookUp: (name: string) => unknown,
  ) {}

  /** The result may hold `Traced` and `Lookup` values; `plain` takes them out. */
  evaluate(json: unknown, repetition?: Repetition): unknown {
    if (typeof json === "string") return json.includes("{") ? this.text(json, repetition) : json;
    if (Array.isArray(json)) return json.map((item) => this.evaluate(item, repetition));
    if (!isRecord(json)) return json;
    const entries = Object.entries(json).filter(([, item]) => item !== undefined);
    return this.object(entries.map(([key, item]) => [this.evaluate(key, repetition), this.evaluate(item, repetition)]));
  }

  /** Evaluates to plain values. What holds no expression is shared, not copied. */
  resolve(json: unknown, repetition?: Repetition): unknown {
    if (isLiteral(json)) return json;
    if (Array.isArray(json)) return json.map((item) => this.resolve(item, repetition));
    if (!isRecord(json) || !Object.keys(json).every(isLiteral)) return this.plain(this.evaluate(json, repetition));
    return Object.fromEntries(Object.entries(json).map(([key, item]) => [key, this.resolve(item, repetition)]));
  }

  plain(value: unknown): unknown {
    const inner = untraced(value);
    if (typeof inner !== "object" && inner !== MISSING) return inner;
    // Locals that each repeat the one before can describe more values than any memory holds.
    if (inner === MISSING || inner instanceof Lookup || --this.allowance < 0) return this.opaque();
    if (Array.isArray(inner)) return inner.map((item) => this.plain(item));
    if (!isRecord(inner)) return inner;
    return Object.fromEntries(Object.entries(inner).map(([key, item]) => [key, this.plain(item)]));
  }

  private text(json: string, repetition: Repetition | undefined): unknown {
    if (repetition) return this.template(splitTemplate(json), repetition);
    const value = this.references.get(json) ?? this.template(splitTemplate(json), undefined);
    if (value instanceof Traced) this.references.set(json, value);
    return value;
  }

  private opaque(): unknown {
    return unknown("${…}", this.stack);
  }

  private object(entries: readonly (readonly [unknown, unknown])[]): unknown {
    const named = entries.map(([key, item]) => [untraced(key), item] as const);
    return named.every(([key]) => isScalar(key)) ? Object.fromEntries(named) : this.opaque();
  }

  private template(parts: readonly TemplatePart[], repetition: Repetition | undefined): unknown {
    const [first] = parts;
    if (parts.length === 1 && typeof first === "object" && "expression" in first) {
      return this.interpolation(first.expression, repetition);
    }
    const texts = parts.map((part): MaybeUnknown<string> => {
      if (typeof part === "string") return part;
      if ("directive" in part) return this.unknownFor(`%{${part.directive}}`, repetition);
      const value = untraced(this.interpolation(part.expression, repetition));
      if (isScalar(value)) return String(value);
      return isUnknown(value) ? value : this.unknownFor(part.expression, repetition);
    });
    const length = texts.reduce((total, text) => total + nameOf(text).length, 0);
    return length > LONGEST_TEXT ? this.opaque() : concatenate(texts);
  }

  private interpolation(expression: string, repetition: Repetition | undefined): unknown {
    const node = cached(this.parsed, expression, () => parseExpression(expression) ?? null);
    const value = node ? this.node(node, repetition) : undefined;
    return value === undefined || value === MISSING ? this.unknownFor(expression, repetition) : value;
  }

  private unknownFor(expression: string, repetition: Repetition | undefined): MaybeUnknown<string> {
    const repeats = [...(repetition?.names.keys() ?? [])].some((name) => expression.includes(`${name}.`));
    return unknown(`\${${expression.trim()}${repeats ? ` in ${repetition?.label}` : ""}}`, this.stack);
  }

  private node(node: Node, repetition: Repetition | undefined): unknown {
    if (this.depth > DEEPEST) return undefined;
    this.depth++;
    const value = this.valueOf(node, repetition);
    this.depth--;
    return value;
  }

  private valueOf(node: Node, repetition: Repetition | undefined): unknown {
    const inner = (child: Node): unknown => this.node(child, repetition);
    const item = (child: Node): unknown => {
      const value = inner(child);
      return value === undefined ? this.opaque() : value;
    };
    switch (node.kind) {
      case "value":
        return node.value;
      case "template":
        return this.template(node.parts, repetition);
      case "name":
        return repetition?.names.get(node.name) ?? this.lookUp(node.name);
      case "access":
        return access(untraced(inner(node.of)), untraced(inner(node.key)));
      case "list":
        return node.items.map(item);
      case "object":
        return this.object(node.entries.map(([key, value]) => [inner(key), item(value)]));
      case "call":
        return this.call(node.name, node.items.map(inner));
    }
  }

  private call(name: string, items: readonly unknown[]): unknown {
    if (name === "try") return items.find((item) => item !== MISSING);
    if (items.includes(MISSING) && name !== "?") return MISSING;
    const values = items.map(untraced);
    if (name === "?") return typeof values[0] === "boolean" ? items[values[0] ? 1 : 2] : undefined;
    if (name === "coalesce") {
      const index = values.findIndex((value) => value !== null && value !== "");
      return isUnknown(values[index]) ? undefined : items[index];
    }
    if (values.some((value) => value === undefined || isUnknown(value) || value instanceof Lookup)) return undefined;
    if (name === "jsonencode") return this.jsonencode(values[0]);
    const shallow = values.map((value) => (Array.isArray(value) && name !== "element" ? value.map(untraced) : value));
    return own(FUNCTIONS, name)?.(...shallow);
  }

  /** Unknown parts go in by their templates, which still show what an alarm's dimensions name. */
  private jsonencode(value: unknown): unknown {
    let isKnown = true;
    const text = JSON.stringify(this.plain(value), (_, item: unknown) => {
      isKnown &&= !isUnknown(item);
      return isUnknown(item) ? item.template : item;
    });
    return isKnown ? text : unknown(text, this.stack);
  }
}
