import type { Body, Expression, Range } from "./tree";

/** Parses a `.tf` or `.tfvars` file. A syntax error is an `InputError`. */
export declare function parseHcl(file: string, text: string): Body;

/** Parses one expression, such as the value of `--var`. */
export declare function parseExpression(file: string, text: string): Expression;

/** The comments of a `.tf` or `.tfvars` file, each with its `#`, `//` or `/*` and without its line ending. */
export declare function commentsOf(file: string, text: string): Range[];
