import { lazy } from "../../support/collections";
import { Scanner } from "./scanner";
import type { TemplateToken } from "./template";
import type { Body, Expression, Range, Source } from "./tree";
import { TreeBuilder } from "./tree-builder";

interface StartRules {
  readonly File: Body;
  readonly LoneExpression: Expression;
  readonly LoneTemplate: Expression;
  readonly TemplateTokens: readonly TemplateToken[];
}

interface GrammarOptions<Rule> {
  readonly startRule: Rule;
  readonly grammarSource: Source;
  readonly builder: TreeBuilder;
  readonly scanner: Scanner;
}

interface Grammar {
  parse<Rule extends keyof StartRules>(text: string, options: GrammarOptions<Rule>): StartRules[Rule];
}

// eslint-disable-next-line @typescript-eslint/no-require-imports -- the build compiles it from hcl.peggy, and a plan needs none of it
const grammar = lazy(() => require("#dist/hcl-grammar") as Grammar);

function parse<Rule extends keyof StartRules>(
  startRule: Rule,
  source: Source,
  comments?: Map<number, Range>,
): StartRules[Rule] {
  return grammar().parse(source.text, {
    startRule,
    grammarSource: source,
    builder: new TreeBuilder(source),
    scanner: new Scanner(source, comments),
  });
}

/** Parses a `.tf` or `.tfvars` file. A syntax error is an `InputError`. */
export function parseHcl(file: string, text: string): Body {
  return parse("File", { file, text });
}

/** Parses one expression, such as the value of `--var`. */
export function parseExpression(file: string, text: string): Expression {
  return parse("LoneExpression", { file, text });
}

/** Parses a template without quotes around it: a string of Terraform JSON, or the file of `templatefile`. */
export function parseTemplate(file: string, text: string): Expression {
  return parse("LoneTemplate", { file, text });
}

/** A template's text, line by line and with its escapes undone, and each `${…}` and `%{…}` between. */
export function splitTemplate(file: string, text: string): readonly TemplateToken[] {
  return parse("TemplateTokens", { file, text });
}

/** The comments of a `.tf` or `.tfvars` file, each with its `#`, `//` or `/*` and without its line ending. */
export function commentsOf(file: string, text: string): Range[] {
  const comments = new Map<number, Range>();
  parse("File", { file, text }, comments);
  return [...comments.values()];
}
