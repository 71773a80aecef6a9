import { keyOf } from "./addresses";
import type { Field } from "./bodies";
import { membersOf, type Block } from "./layout";
import { quote, template, type Json } from "./module-writer";

/** An expression for each field of one member. */
export type Row = Record<string, string>;

/** A block whose last key was dropped still needs legal arguments. */
const UNUSED_ROW: Row = {
  instance: '"rmq-unused"',
  name: '"unused"',
  type: '"NORMAL"',
  remark: '"unused"',
  retries: "16",
  target: "null",
};

/** The `for_each` or `count` of a block, and the expressions that give each member its own row. */
export function repetition(block: Block, rows: Row[]): { meta: Json; field: Field } {
  const keys = membersOf([block]).map(keyOf);
  const varies = (name: string) => rows.some((row) => row[name] !== rows[0]?.[name]);
  const shared = (name: string) => (rows[0] ?? UNUSED_ROW)[name] as string;
  const choose = (selector: string, name: string) =>
    rows
      .map((row) => row[name] as string)
      .reduceRight((otherwise, value, index) => `${selector} == ${quote(keys[index])} ? ${value} : (${otherwise})`);

  if (block.repeat === "map") {
    const entry = (row: Row) =>
      Object.fromEntries(
        Object.entries(row).flatMap(([name, value]) => (varies(name) ? [[name, template(value)]] : [])),
      );
    return {
      meta: { for_each: Object.fromEntries(rows.map((row, index) => [keys[index], entry(row)])) },
      field: (name) => (varies(name) ? `each.value.${name}` : shared(name)),
    };
  }
  if (block.repeat === "set") {
    return {
      meta: { for_each: template(`toset(${JSON.stringify(keys)})`) },
      field: (name) => (name === "name" ? "each.key" : varies(name) ? choose("each.key", name) : shared(name)),
    };
  }
  return {
    meta: block.repeat === "count" ? { count: rows.length } : {},
    field: (name) => (varies(name) ? choose("count.index", name) : shared(name)),
  };
}
