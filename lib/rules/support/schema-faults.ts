import type { Argument, Schema } from "../../model/provider";
import { isUnknown } from "../../model/unknown";
import { isRecord, type ArgumentPath, type Values } from "../../model/values";
import { didYouMean, figure, joined } from "../../model/words";
import type { Fault } from "./faults";

const TYPES: Readonly<Record<Argument["type"], readonly [string, (value: unknown) => boolean]>> = {
  string: ["a string", (value) => typeof value === "string"],
  integer: ["a whole number", Number.isInteger],
  number: ["a number", (value) => typeof value === "number"],
  bool: ["true or false", (value) => typeof value === "boolean"],
  strings: ["a list of strings", Array.isArray],
  map: ["a map", isRecord],
};

function allowedUnless(value: unknown, { type, oneOf, range }: Argument): string | undefined {
  const [words, isOfType] = TYPES[type];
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

/** Holds values against the provider's schema and its checks. */
export class SchemaCheck {
  readonly faults: Fault[] = [];
  /** The arguments that have a check, but no value yet. */
  readonly unknown: string[] = [];

  constructor(values: Values, schema: Schema) {
    this.check(values, schema, []);
  }

  private check(values: Values, schema: Schema, parent: ArgumentPath): void {
    for (const name in schema) {
      const [value, argument] = [values[name], schema[name]];
      if (!argument || (value == null && !argument.required)) continue;
      const path = [...parent, name];
      if (isUnknown(value)) {
        if (argument.type !== "block" && (argument.oneOf || argument.range)) this.unknown.push(name);
      } else if (
        value == null ||
        (argument.type === "block" && argument.required && Array.isArray(value) && !value[0])
      ) {
        this.faults.push({ path, complaint: "but the provider requires it", help: `add ${name}`, isOfWhole: true });
      } else if (argument.type !== "block") {
        const allowed = allowedUnless(value, argument);
        if (!allowed) continue;
        const suggestion = typeof value === "string" ? didYouMean(value, (argument.oneOf ?? []).map(String)) : "";
        this.faults.push({
          path,
          complaint: `but must be ${allowed}`,
          help: `${suggestion}the provider refuses any other value`,
        });
      } else if (!Array.isArray(value) || (value.length > 1 && !argument.repeats)) {
        this.faults.push({ path, complaint: "but must be one block", help: `write ${name} once, as an object` });
      } else {
        for (const inner of value) if (isRecord(inner)) this.check(inner, argument.of, path);
      }
    }
  }
}
