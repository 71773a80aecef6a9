import { own, type ArgumentPath, type Values } from "../../model/values";
import type { Argument, Block, Schema } from "../../service/provider";
import { cached } from "../../support/collections";
import { innerBody, nestedBlocks } from "../config/bodies";
import { elementsOf } from "../eval/elements";
import { evaluateOrUnknown } from "../eval/evaluate";
import { EMPTY_SCOPE, withName, type Scope } from "../eval/scope";
import { BOOL, NUMBER, STRING } from "../eval/types";
import { unknownValue } from "../eval/unknown";
import type { Type, Value } from "../eval/value";
import { jsonBody } from "../syntax/json";
import { asReference } from "../syntax/references";
import type { Body } from "../syntax/tree";
import { Iteration } from "./expansion";
import { ModelValues } from "./model-values";
import { convertOrUnknown } from "./variables";

const META_ARGUMENTS = new Set(
  "// id count for_each depends_on provider lifecycle provisioner connection dynamic".split(" "),
);

const SCALAR_TYPES: Partial<Record<Argument["type"], Type>> = {
  string: STRING,
  integer: NUMBER,
  number: NUMBER,
  bool: BOOL,
};

/** Terraform converts between strings, numbers and booleans. What it cannot convert is left for `invalid-value`. */
function converted(value: Value, argument: Argument): Value {
  const type = SCALAR_TYPES[argument.type];
  if (!type || type.kind === value.kind || !("value" in value)) return value;
  const result = convertOrUnknown(value, type, "");
  return result.kind === "unknown" ? value : result;
}

/** Thousands of resources in JSON write the same reference to their instance. */
const referencesByScope = new WeakMap<Scope, Map<unknown, Value>>();

function hasTemplate(json: unknown): boolean {
  if (typeof json === "string") return json.includes("{");
  if (typeof json !== "object" || json === null) return false;
  if (Array.isArray(json)) return json.some(hasTemplate);
  for (const key in json) if (key.includes("{") || hasTemplate((json as Values)[key])) return true;
  return false;
}

/** Whether a value of JSON needs no evaluation and no conversion. A password is always traced to where it is from. */
function isReady(json: unknown, name: string, { type }: Argument | Block): boolean {
  if (json === undefined || json === null || name === "password" || hasTemplate(json)) return false;
  const wanted = type === "block" ? undefined : SCALAR_TYPES[type]?.kind;
  return wanted === undefined || typeof json === (wanted === "bool" ? "boolean" : wanted);
}

/** A resource's arguments, evaluated and in the shape that a plan gives them. */
export class Arguments {
  readonly values: Values;
  /** The same before conversion, with their marks, by their own names at whatever depth. */
  readonly evaluated: Record<string, Value | undefined> = {};
  readonly unsupported: ArgumentPath[] = [];
  /** Why Terraform would refuse an argument, which must not pass as one that is merely unknown. */
  fault: string | undefined;

  constructor(
    private readonly model: ModelValues,
    body: Body,
    schema: Schema,
    scope: Scope,
  ) {
    this.values = this.body(body, schema, [], scope);
  }

  private body(body: Body, schema: Schema, path: ArgumentPath, scope: Scope): Values {
    const values: Values = {};
    const names = body.names();
    for (const name of names) {
      const argument = own(schema, name);
      if (argument?.type === "block") values[name] = this.blocks(body, name, argument, [...path, name], scope);
      else if (argument) values[name] = this.argument(body, name, argument, scope);
      else if (!META_ARGUMENTS.has(name)) this.unsupported.push([...path, name]);
    }
    if (!names.includes("dynamic")) return values;
    for (const { labels, body: dynamic } of body.blocks("dynamic", 1)) {
      const name = labels[0] ?? "";
      const argument = own(schema, name);
      if (argument?.type !== "block") this.unsupported.push([...path, name]);
      else values[name] = joinBlocks(values[name], this.dynamic(name, dynamic, argument, [...path, name], scope));
    }
    return values;
  }

  private argument(body: Body, name: string, argument: Argument | Block, scope: Scope): unknown {
    const json = body.plainValue?.(name);
    if (isReady(json, name, argument)) return json;
    const value = this.evaluate(body, name, json, scope);
    if (!value) return undefined;
    this.evaluated[name] = value;
    const fault = value.kind === "unknown" && value.causes.find(({ kind }) => kind === "error");
    if (fault) this.fault ??= `its ${name} cannot be evaluated: ${fault.name}`;
    return this.model.toModel(argument.type === "block" ? value : converted(value, argument)) ?? undefined;
  }

  private evaluate(body: Body, name: string, json: unknown, scope: Scope): Value | undefined {
    const references =
      typeof json === "string" ? cached(referencesByScope, scope, () => new Map<unknown, Value>()) : undefined;
    const earlier = references?.get(json);
    const attribute = earlier ? undefined : body.attribute(name);
    const value = earlier ?? (attribute && evaluateOrUnknown(attribute.expression, scope));
    if (attribute && value?.marks?.origin) references?.set(json, value);
    return value;
  }

  private blocks(body: Body, name: string, block: Block, path: ArgumentPath, scope: Scope): unknown {
    const blocks = nestedBlocks(body, name);
    if (blocks.length === 0) return this.argument(body, name, block, scope);
    return blocks.map((inner) => this.body(inner.body, block.of, path, scope));
  }

  private dynamic(name: string, dynamic: Body, block: Block, path: ArgumentPath, scope: Scope): unknown {
    const forEach = dynamic.attribute("for_each");
    const collection = forEach && evaluateOrUnknown(forEach.expression, scope);
    const content = innerBody(dynamic, "content");
    const elements = collection && dynamicElements(collection);
    if (!elements || !content) {
      const fault = unknownValue(name, { kind: "error", name: `dynamic "${name}" needs a collection and content` });
      return this.model.toModel(collection?.kind === "unknown" ? collection : fault);
    }
    const iterator = dynamic.attribute("iterator");
    const iteratorName = (iterator && asReference(iterator.bareExpression)?.[0]) ?? name;
    return elements.map(([key, value]) => {
      const inner = withName(scope, iteratorName, new Iteration(key, value));
      return this.body(content, block.of, path, inner);
    });
  }
}

function dynamicElements(collection: Value): ReturnType<typeof elementsOf> {
  return "items" in collection || "entries" in collection || collection.kind === "lazy"
    ? elementsOf(collection)
    : undefined;
}

/** Plain and dynamic blocks of one type add up. If some are unknown, the whole list is. */
function joinBlocks(earlier: unknown, later: unknown): unknown {
  if (!Array.isArray(later)) return later;
  return Array.isArray(earlier) ? [...(earlier as unknown[]), ...(later as unknown[])] : (earlier ?? later);
}

/** The arguments of one body of Terraform JSON by itself. Whatever it refers to is unknown. */
export function argumentsOfJson(json: Values, schema: Schema): Values {
  return new Arguments(new ModelValues(""), jsonBody("", json), schema, EMPTY_SCOPE).values;
}
