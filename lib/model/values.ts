import { isUnknown, type MaybeUnknown } from "./unknown";

/** A resource's attributes as a plan or state has them: each nested block is a list of objects. */
export type Values = Record<string, unknown>;

/** Names from a resource down to one argument, such as `["product_info", "msg_process_spec"]`. */
export type ArgumentPath = readonly string[];

export function isRecord(value: unknown): value is Values {
  return typeof value === "object" && value !== null && !Array.isArray(value) && !isUnknown(value);
}

/** A property that the object has itself, so that `constructor` and `__proto__` are ordinary keys. */
export function own<T>(object: Readonly<Record<string, T>> | undefined, key: string): T | undefined;
export function own(object: unknown, key: string): unknown;
export function own(object: unknown, key: string): unknown {
  return isRecord(object) && Object.hasOwn(object, key) ? object[key] : undefined;
}

export function isScalar(value: unknown): value is string | number | boolean {
  return typeof value === "string" || typeof value === "number" || typeof value === "boolean";
}

export function recordOf(value: unknown): Values {
  return isRecord(value) ? value : {};
}

export function listOf(value: unknown): readonly unknown[] {
  return Array.isArray(value) ? value : [];
}

export function recordsOf(value: unknown): Values[] {
  return listOf(value).filter(isRecord);
}

export function stringsOf(value: unknown): string[] {
  return listOf(value).filter((item) => typeof item === "string");
}

export function stringOf(value: unknown): string | undefined {
  return typeof value === "string" ? value : undefined;
}

/** The provider stores an absent string as "", so that is absent too. */
export function stringOrUnknown(value: unknown): MaybeUnknown<string> | undefined {
  return (typeof value === "string" && value !== "") || isUnknown(value) ? value : undefined;
}

export function numberOrUnknown(value: unknown): MaybeUnknown<number> | undefined {
  return typeof value === "number" || isUnknown(value) ? value : undefined;
}

/** Steps through single blocks. Everything inside an unknown block is that same unknown. */
export function valueAt(values: Values | undefined, path: ArgumentPath): unknown {
  let value: unknown = values;
  for (let step = 0; step < path.length; step++) {
    if (Array.isArray(value)) value = value[0];
    if (!isRecord(value)) return isUnknown(value) ? value : undefined;
    value = value[path[step] as string];
  }
  return value;
}

/** The provider cannot tell these from an omitted argument. */
export function isZero(value: unknown): boolean {
  if (Array.isArray(value)) return value.length === 0;
  return isRecord(value) ? Object.keys(value).length === 0 : !value;
}
