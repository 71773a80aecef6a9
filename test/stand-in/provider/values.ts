import { decode, encode, ExtData } from "@msgpack/msgpack";
import type { Fields } from "../service/records";
import { attributesOf, nestedBlocksOf, type Attribute, type Block } from "./schema";

/** Terraform sends a value that is "known after apply" as a MessagePack extension. */
export const UNKNOWN = new ExtData(0, new Uint8Array(1));
export const isUnknown = (value: unknown) => value instanceof ExtData;

export interface WireValue {
  msgpack: Uint8Array;
}

export const toWire = (value: Fields | null): WireValue => ({ msgpack: encode(value) });

export function fromWire(block: Block, wire: WireValue): Fields | null {
  const value = decode(wire.msgpack) as Fields | null;
  return value && fitToSchema(block, value);
}

/** A copy with exactly the schema's attributes and blocks. `whenUnset` gives the value of an attribute that is null. */
export function fitToSchema(
  block: Block,
  fields: Fields,
  whenUnset: (attribute: Attribute) => unknown = () => null,
): Fields {
  const result: Fields = {};
  for (const [name, attribute] of attributesOf(block)) {
    const value = fields[name] ?? whenUnset(attribute);
    // A number that has no exact binary form, such as 0.3, arrives as text.
    result[name] = attribute.type === "number" && typeof value === "string" ? Number(value) : value;
  }
  for (const [name, nested] of nestedBlocksOf(block)) {
    const value = fields[name];
    if (isUnknown(value)) result[name] = value;
    else if (nested.nesting_mode === "single") result[name] = value ? fitToSchema(nested.block, value as Fields) : null;
    else result[name] = ((value ?? []) as Fields[]).map((item) => fitToSchema(nested.block, item, whenUnset));
  }
  return result;
}

/** What the provider reads back for an attribute that the service has no value for. */
export function zeroValue({ type }: Attribute): unknown {
  if (Array.isArray(type)) return type[0] === "map" ? {} : [];
  return { string: "", number: 0, bool: false }[type];
}

export function withoutUnknowns(value: unknown): unknown {
  if (isUnknown(value)) return null;
  if (Array.isArray(value)) return value.map(withoutUnknowns);
  if (value === null || typeof value !== "object") return value;
  return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, withoutUnknowns(item)]));
}

function isZero(value: unknown): boolean {
  return !value || (typeof value === "object" && Object.keys(value).length === 0);
}

/** Equality as the provider sees it: null, `""`, 0, false and an empty collection are all the same. */
export function isSame(left: unknown, right: unknown): boolean {
  if (isUnknown(left) || isUnknown(right)) return false;
  if (isZero(left) || isZero(right)) return isZero(left) && isZero(right);
  if (typeof left !== "object" || typeof right !== "object") return left === right;
  const keys = Object.keys({ ...left, ...right });
  return keys.every((key) => isSame((left as Fields)[key], (right as Fields)[key]));
}
