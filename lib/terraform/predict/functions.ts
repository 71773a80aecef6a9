import { unique } from "../../support/collections";
import { isRecord, type Values } from "../../model/values";

type Operation = (...items: unknown[]) => unknown;

const onNumbers =
  (operation: (a: number, b: number) => unknown): Operation =>
  (a, b) =>
    typeof a === "number" && typeof b === "number" ? operation(a, b) : undefined;
const onText =
  (operation: (text: string) => unknown): Operation =>
  (text) =>
    typeof text === "string" ? operation(text) : undefined;
const onList =
  (operation: (list: unknown[], other: unknown) => unknown): Operation =>
  (list, other) =>
    Array.isArray(list) ? operation(list, other) : undefined;

export function isScalar(value: unknown): value is string | number | boolean {
  return typeof value === "string" || typeof value === "number" || typeof value === "boolean";
}

const areComparable = (a: unknown, b: unknown): boolean => [a, b].every((each) => each === null || isScalar(each));

/** Terraform's operators and its commonest functions, on known arguments. Undefined stands for "cannot tell". */
export const FUNCTIONS: Readonly<Record<string, Operation>> = {
  "==": (a, b) => (areComparable(a, b) ? a === b : undefined),
  "!=": (a, b) => (areComparable(a, b) ? a !== b : undefined),
  "&&": (a, b) => a === true && b === true,
  "||": (a, b) => a === true || b === true,
  "!": (a) => a === false,
  "<": onNumbers((a, b) => a < b),
  "<=": onNumbers((a, b) => a <= b),
  ">": onNumbers((a, b) => a > b),
  ">=": onNumbers((a, b) => a >= b),
  "+": onNumbers((a, b) => a + b),
  "-": onNumbers((a, b) => a - b),
  "*": onNumbers((a, b) => a * b),
  "/": onNumbers((a, b) => a / b),
  "%": onNumbers((a, b) => a % b),
  lower: onText((text) => text.toLowerCase()),
  upper: onText((text) => text.toUpperCase()),
  tostring: (item) => (isScalar(item) ? String(item) : undefined),
  tonumber: (item) => (isScalar(item) && !Number.isNaN(Number(item)) ? Number(item) : undefined),
  tolist: onList((list) => list),
  toset: onList((list) => (list.every(isScalar) ? unique(list).sort() : undefined)),
  tomap: (map) => (isRecord(map) ? map : undefined),
  keys: (map) => (isRecord(map) ? Object.keys(map).sort() : undefined),
  length: (items) => (Array.isArray(items) || isRecord(items) ? Object.keys(items).length : undefined),
  element: onList((list, index) => (typeof index === "number" ? list[index % list.length] : undefined)),
  lookup: (map, key, fallback) => {
    if (!isRecord(map) || !isScalar(key)) return undefined;
    return Object.hasOwn(map, String(key)) ? map[String(key)] : fallback;
  },
  join: (separator, list) =>
    isScalar(separator) && Array.isArray(list) && list.every(isScalar) ? list.join(String(separator)) : undefined,
  merge: (...maps) =>
    maps.every(isRecord) ? Object.fromEntries(maps.flatMap((map: Values) => Object.entries(map))) : undefined,
};
