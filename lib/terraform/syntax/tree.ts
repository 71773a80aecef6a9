/** A file that was parsed. */
export interface Source {
  readonly file: string;
  readonly text: string;
}

/** `source.text.slice(start, end)` is exactly what was written. */
export interface Range {
  readonly source: Source;
  readonly start: number;
  readonly end: number;
}

export interface Located {
  /** In JSON this is searched for when it is read, so read it only for a finding. Undefined when there is no text. */
  readonly range: Range | undefined;
}

/** The content of a file or block. JSON cannot tell a block from an attribute, so the reader says which it expects. */
export interface Body {
  /** The names of its attributes and the types of its blocks, each once. */
  names(): readonly string[];
  attribute(name: string): Attribute | undefined;
  /** For bodies that hold only attributes, such as `locals` and variable files. */
  attributes(): readonly Attribute[];
  /** Throws an `InputError` for a block with another number of labels. */
  blocks(type: string, labelCount: number): readonly Block[];
  /** Only in JSON: the value under a name as plain data, for a reader that can use it without a syntax tree. */
  plainValue?(name: string): unknown;
  /** Where the attribute, or the first block, of that name is. */
  locate(name: string): Located | undefined;
}

/** Its range starts at the name and ends with the value. */
export interface Attribute extends Located {
  readonly name: string;
  readonly expression: Expression;
  /** For `depends_on`, `provider`, `from`, `to`, `type` and the like, where a JSON string holds an expression without `${}`. */
  readonly bareExpression: Expression;
  /** For `default`, `source` and variable files, where a JSON string is plain text and never a template. */
  readonly constantExpression: Expression;
}

/** Its range starts at the type (in JSON, at the last label) and ends after the closing brace. */
export interface Block extends Located {
  readonly type: string;
  readonly labels: readonly string[];
  readonly body: Body;
}

export type Expression =
  | Literal
  | NumberLiteral
  | Template
  | TemplateIf
  | TemplateFor
  | Variable
  | Traversal
  | Tuple
  | ObjectConstructor
  | Call
  | Unary
  | Operation
  | Conditional
  | For
  | Parentheses
  | Opaque;

/** A quoted string with no `${}` or `%{}` in it is a literal too. */
export interface Literal extends Located {
  readonly kind: "literal";
  readonly value: string | boolean | null;
}

export interface NumberLiteral extends Located {
  readonly kind: "number";
  readonly digits: string;
}

/** Text has its escapes, strip markers and heredoc indentation already applied. */
export type TemplatePart = string | Expression;

/** Always gives a string. A lone `"${x}"` gives the value of `x` itself, so it is parsed as parentheses. */
export interface Template extends Located {
  readonly kind: "template";
  readonly parts: readonly TemplatePart[];
}

export interface TemplateIf extends Located {
  readonly kind: "template-if";
  readonly condition: Expression;
  readonly whenTrue: readonly TemplatePart[];
  readonly whenFalse: readonly TemplatePart[];
}

export interface Loop extends Located {
  readonly keyName: string | undefined;
  readonly valueName: string;
  readonly collection: Expression;
}

export interface TemplateFor extends Loop {
  readonly kind: "template-for";
  readonly parts: readonly TemplatePart[];
}

export interface For extends Loop {
  readonly kind: "for";
  /** Present when it makes an object. */
  readonly key: Expression | undefined;
  readonly value: Expression;
  /** Whether `...` follows the value. */
  readonly isGrouped: boolean;
  readonly condition: Expression | undefined;
}

export interface Variable extends Located {
  readonly kind: "variable";
  readonly name: string;
}

export type Step =
  | { readonly kind: "attribute"; readonly name: string }
  | { readonly kind: "index"; readonly key: Expression }
  /** `[*]` or `.*`, with the steps that apply to each item. */
  | { readonly kind: "splat"; readonly steps: readonly Step[] };

export interface Traversal extends Located {
  readonly kind: "traversal";
  readonly of: Expression;
  readonly steps: readonly Step[];
}

export interface Tuple extends Located {
  readonly kind: "tuple";
  readonly items: readonly Expression[];
}

export interface ObjectConstructor extends Located {
  readonly kind: "object";
  /** A key that is a bare name is a literal. */
  readonly entries: readonly { readonly key: Expression; readonly value: Expression }[];
}

export interface Call extends Located {
  readonly kind: "call";
  readonly name: string;
  readonly arguments: readonly Expression[];
  /** Whether `...` follows the last argument. */
  readonly expandsLast: boolean;
}

export interface Unary extends Located {
  readonly kind: "unary";
  readonly operator: "-" | "!";
  readonly operand: Expression;
}

export type Operator = "||" | "&&" | "==" | "!=" | "<" | "<=" | ">" | ">=" | "+" | "-" | "*" | "/" | "%";

/** Operators of one precedence, applied from left to right. */
export interface Operation extends Located {
  readonly kind: "operation";
  readonly first: Expression;
  readonly rest: readonly { readonly operator: Operator; readonly operand: Expression }[];
}

export interface Conditional extends Located {
  readonly kind: "conditional";
  readonly condition: Expression;
  readonly whenTrue: Expression;
  readonly whenFalse: Expression;
}

export interface Parentheses extends Located {
  readonly kind: "parentheses";
  readonly inner: Expression;
  /** The ranges inside a JSON string count from the start of the string, so only this one is a place in the file. */
  readonly isJsonString?: boolean;
}

/** A name with the constant steps after it: `a.b[0].c` is `["a", "b", 0, "c"]`. */
export type Reference = readonly [root: string, ...steps: (string | number)[]];

/** An expression of which only the references are known, as in a plan's configuration. Its value is unknown. */
export interface Opaque extends Located {
  readonly kind: "opaque";
  readonly references: readonly Reference[];
}
