import type { UnknownCause } from "../../model/possible-loss";
import type { Located } from "../syntax/tree";

/** Terraform's types. `any` also stands for a type that is not known yet. */
export type Type =
  | { readonly kind: "any" | "string" | "number" | "bool" }
  | { readonly kind: "list" | "set" | "map"; readonly item: Type }
  | { readonly kind: "tuple"; readonly items: readonly Type[] }
  | ObjectType;

export interface ObjectType {
  readonly kind: "object";
  readonly attributes: ReadonlyMap<string, Type>;
  /** Only in a type constraint: the attributes that may be left out, each with its default if it has one. */
  readonly optional?: ReadonlyMap<string, Value | undefined>;
}

/** The attribute of a resource instance that a value is. */
export interface AttributeOrigin {
  readonly address: string;
  readonly attribute: string;
}

export interface Marks {
  /** Passes to everything that is computed from the value. */
  readonly isSensitive?: boolean;
  /** The variables whose default values it was computed from. They pass to everything that is computed from it. */
  readonly defaults?: readonly string[];
  /** Kept only while the value is handed on unchanged. */
  readonly origin?: AttributeOrigin;
  /** The expression that made the value. Kept while the value is handed on unchanged. */
  readonly written?: Located;
}

interface Marked {
  readonly marks?: Marks;
}

export interface StringValue extends Marked {
  readonly kind: "string";
  readonly value: string;
}

/** `mantissa * 2 ** exponent`, with an odd mantissa. */
export interface BigFloat {
  readonly mantissa: bigint;
  readonly exponent: number;
}

export interface NumberValue extends Marked {
  readonly kind: "number";
  /** The nearest JavaScript number. */
  readonly value: number;
  /** Present unless the number is a safe integer. */
  readonly exact?: BigFloat;
  /** How many bits Terraform keeps when it calculates with this number. */
  readonly precision: number;
}

export interface BoolValue extends Marked {
  readonly kind: "bool";
  readonly value: boolean;
}

export interface NullValue extends Marked {
  readonly kind: "null";
  readonly type: Type;
}

interface Collection extends Marked {
  readonly type: Type;
  /** How many values it holds at all depths, and how deep they go. Both have limits. */
  readonly size: number;
  readonly depth: number;
  /** Whether there is no unknown and no lazy object anywhere in it. */
  readonly isKnown: boolean;
  /** The marks of what it holds that pass to a result computed from it. */
  readonly innerMarks: Marks | undefined;
}

/** A set's items are distinct and in Terraform's order. One that holds an unknown may turn out to have fewer items. */
export interface Sequence extends Collection {
  readonly kind: "list" | "set" | "tuple";
  readonly items: readonly Value[];
}

export interface Mapping extends Collection {
  readonly kind: "map" | "object";
  /** In no particular order; `elementsOf` gives Terraform's. */
  readonly entries: ReadonlyMap<string, Value>;
}

/** An object whose attributes are computed when they are asked for: a resource, a module, `var` or `local`. */
export interface LazyObject extends Marked {
  readonly kind: "lazy";
  /** Undefined when there is certainly no such attribute, which is an error that `try` catches. */
  attribute(name: string): Value | undefined;
  /** The object as a whole: a mapping if all its attributes can be listed, else an unknown. */
  whole(): Mapping | UnknownValue;
}

export type Cause = UnknownCause;

export interface UnknownValue extends Marked {
  readonly kind: "unknown";
  readonly type: Type;
  /** Two unknowns with one identity are certainly the same value. */
  readonly identity: string;
  /** For people to read, as an expression: `lower(var.name)`. It shows nothing sensitive. */
  readonly expression: string;
  /** The same as a template: `DLQ-${var.name}`. */
  readonly template: string;
  /** Made by a resource that this change creates, so it differs from everything that is deployed. */
  readonly isNew: boolean;
  readonly causes: readonly Cause[];
}

export type Primitive = StringValue | NumberValue | BoolValue;

export type Value = Primitive | NullValue | Sequence | Mapping | LazyObject | UnknownValue;
