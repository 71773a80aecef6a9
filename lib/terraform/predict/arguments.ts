import type { Argument, Block, Schema } from "../../service/provider";
import type { ResourceReference } from "../../model/resource";
import { isUnknown } from "../../model/unknown";
import { isRecord, own, type ArgumentPath, type Values } from "../../model/values";
import { bodiesOf, labelled } from "../config/blocks";
import { Lookup, Traced, untraced, type Evaluator, type Repetition } from "./evaluator";
import { isScalar } from "./functions";

const META_ARGUMENTS = new Set(
  "// id count for_each depends_on provider lifecycle provisioner connection dynamic".split(" "),
);

/** Terraform converts between strings, numbers and booleans. What it cannot convert is left for `invalid-value`. */
function convert(value: unknown, { type }: Argument): unknown {
  if (!isScalar(value)) return value;
  if (type === "string") return String(value);
  if (type === "bool") return value === "true" ? true : value === "false" ? false : value;
  const isNumeric = typeof value === "string" && /^[+-]?\d+(\.\d+)?(e[+-]?\d+)?$/i.test(value);
  return isNumeric && (type === "integer" || type === "number") ? Number(value) : value;
}

/** The pairs that `for_each` makes of a collection. Undefined when it is unknown. */
export function elementsOf(collection: unknown, isSet: boolean): [string | number, unknown][] | undefined {
  if (isRecord(collection) && !(collection instanceof Lookup)) return Object.entries(collection);
  if (!Array.isArray(collection)) return undefined;
  if (!isSet) return [...collection.entries()];
  const keys = collection.map(untraced);
  return keys.every(isScalar) ? keys.map((key) => [String(key), key]) : undefined;
}

/** A resource's arguments, evaluated and in the shape that a plan gives them. */
export class Arguments {
  readonly values: Values;
  readonly strays: ArgumentPath[] = [];
  /** The resource that the dead-letter target is taken from, if it is. */
  targetReferent: ResourceReference | undefined;

  constructor(
    private readonly evaluator: Evaluator,
    body: Values,
    schema: Schema,
    repetition: Repetition | undefined,
  ) {
    this.values = this.body(body, schema, [], repetition);
  }

  private body(body: Values, schema: Schema, path: ArgumentPath, repetition: Repetition | undefined): Values {
    const values: Values = {};
    for (const name in body) {
      const json = body[name];
      const argument = own(schema, name);
      if (json === undefined || json === null) continue;
      if (!argument) {
        if (!META_ARGUMENTS.has(name)) this.strays.push([...path, name]);
      } else if (argument.type === "block") {
        values[name] = this.blocks(json, argument, [...path, name], repetition);
      } else {
        const value = this.evaluator.evaluate(json, repetition);
        if (value instanceof Traced && name === "dead_letter_target_topic") this.targetReferent = value.referent;
        values[name] = convert(this.evaluator.plain(value), argument) ?? undefined;
      }
    }
    for (const [name, dynamic] of body.dynamic ? labelled(body.dynamic) : []) {
      const argument = own(schema, name);
      if (argument?.type !== "block") this.strays.push([...path, name]);
      else values[name] = this.dynamic(name, bodiesOf(dynamic)[0] ?? {}, argument, [...path, name], repetition);
    }
    return values;
  }

  private blocks(json: unknown, block: Block, path: ArgumentPath, repetition: Repetition | undefined): unknown {
    if (typeof json !== "object") return this.evaluator.resolve(json, repetition);
    return bodiesOf(json).map((body) => this.body(body, block.of, path, repetition));
  }

  private dynamic(
    name: string,
    dynamic: Values,
    block: Block,
    path: ArgumentPath,
    outer: Repetition | undefined,
  ): unknown {
    const collection = untraced(this.evaluator.evaluate(dynamic.for_each, outer));
    if (isUnknown(collection)) return collection;
    const iterator = typeof dynamic.iterator === "string" ? dynamic.iterator : name;
    return (elementsOf(collection, false) ?? []).map(([key, value]) => {
      const names = new Map([...(outer?.names ?? []), [iterator, { key, value }]]);
      const repetition = { names, label: `${outer?.label ?? ""} ${name}[${key}]` };
      return this.body(bodiesOf(dynamic.content)[0] ?? {}, block.of, path, repetition);
    });
  }
}
