import type { Argument, Block, Schema } from "../../service/provider";
import { isUnknown } from "../../model/unknown";
import { isRecord, type ArgumentPath, type Values } from "../../model/values";
import { didYouMean, figure, joined } from "../../support/words";
import type { Fault } from "./faults";

const TYPES: Readonly<Record<Argument["type"], { words: string; isOfType: (value: unknown) => boolean }>> = {
  string: { words: "a string", isOfType: (value) => typeof value === "string" },
  integer: { words: "a whole number", isOfType: Number.isInteger },
  number: { words: "a number", isOfType: (value) => typeof value === "number" },
  bool: { words: "true or false", isOfType: (value) => typeof value === "boolean" },
  strings: { words: "a list of strings", isOfType: Array.isArray },
  map: { words: "a map", isOfType: isRecord },
};

function allowedUnless(value: unknown, { type, oneOf, range }: Argument): string | undefined {
  const { words, isOfType } = TYPES[type];
  if (oneOf)
    return oneOf.includes(value as never)
      ? undefined
      : joined(
          oneOf.map((each) => JSON.stringify(each)),
          "or",
        );
  if (!range) return isOfType(value) ? undefined : words;
  const isInRange = isOfType(value) && (value as number) >= range[0] && (value as number) <= range[1];
  return isInRange ? undefined : `${words} from ${figure(range[0])} to ${figure(range[1])}`;
}

function faultOf(value: unknown, argument: Argument | Block, name: string): Omit<Fault, "path"> | undefined {
  if (value == null || (argument.type === "block" && argument.required && Array.isArray(value) && !value[0])) {
    return { complaint: "but the provider requires it", help: `add ${name}`, isOfWhole: true };
  }
  if (argument.type === "block") {
    const isOne = Array.isArray(value) && (value.length <= 1 || argument.repeats);
    return isOne ? undefined : { complaint: "but must be one block", help: `write ${name} once, as an object` };
  }
  const allowed = allowedUnless(value, argument);
  if (!allowed) return undefined;
  const suggestion = typeof value === "string" ? didYouMean(value, (argument.oneOf ?? []).map(String)) : "";
  return { complaint: `but must be ${allowed}`, help: `${suggestion}the provider refuses any other value` };
}

/** Holds values against the provider's schema and its checks. `unknown` gets the checked arguments that have no value yet. */
export function addSchemaFaults(
  values: Values,
  schema: Schema,
  parent: ArgumentPath,
  faults: Fault[],
  unknown: string[],
): void {
  for (const name in schema) {
    const value = values[name];
    const argument = schema[name] as Argument | Block;
    if (value == null && !argument.required) continue;
    if (isUnknown(value)) {
      if (argument.type !== "block" && (argument.oneOf || argument.range)) unknown.push(name);
      continue;
    }
    const fault = faultOf(value, argument, name);
    if (fault) faults.push({ path: [...parent, name], ...fault });
    else if (argument.type === "block") {
      for (const inner of value as unknown[])
        if (isRecord(inner)) addSchemaFaults(inner, argument.of, parent.concat(name), faults, unknown);
    }
  }
}
