import { isUnknown } from "../../model/unknown";
import { isRecord, type ArgumentPath, type Values } from "../../model/values";
import { PROVIDER, type Argument, type Block, type Schema } from "../../service/provider";
import { cached } from "../../support/collections";
import { figure, joined, nearest, quote } from "../../support/words";
import type { Fault } from "./faults";

type Complaint = Omit<Fault, "path">;

export interface SchemaResult {
  readonly faults: Fault[];
  /** The names of the arguments that have limits, but no value yet. */
  readonly unknown: string[];
}

const TYPES: Readonly<Record<Argument["type"], { words: string; isOfType: (value: unknown) => boolean }>> = {
  string: { words: "a string", isOfType: (value) => typeof value === "string" },
  integer: { words: "a whole number", isOfType: Number.isInteger },
  number: { words: "a number", isOfType: (value) => typeof value === "number" },
  bool: { words: "true or false", isOfType: (value) => typeof value === "boolean" },
  strings: { words: "a list of strings", isOfType: Array.isArray },
  map: { words: "a map", isOfType: isRecord },
};

function mustBe(allowed: string): Complaint {
  return { complaint: `but must be ${allowed}`, help: "use a value that is allowed" };
}

function isWithin(value: unknown, [least, most]: readonly [number, number]): boolean {
  return typeof value === "number" && value >= least && value <= most;
}

function choiceFault(value: unknown, choices: readonly unknown[]): Complaint | undefined {
  if (choices.includes(value)) return undefined;
  const written = choices.map((choice) => JSON.stringify(choice));
  const fault = mustBe(joined(written, "or"));
  const names = choices.filter((choice) => typeof choice === "string");
  const meant = typeof value === "string" ? nearest(value, names) : undefined;
  return meant ? { ...fault, help: `did you mean ${quote(meant)}? Then write`, rightValue: meant } : fault;
}

function limitFault(value: unknown, { type, oneOf, range }: Argument): Complaint | undefined {
  if (oneOf) return choiceFault(value, oneOf);
  const { words, isOfType } = TYPES[type];
  if (!range) return isOfType(value) ? undefined : mustBe(words);
  if (isOfType(value) && isWithin(value, range)) return undefined;
  return mustBe(`${words} from ${range.map(figure).join(" to ")}`);
}

function valueFault(value: unknown, argument: Argument): Complaint | undefined {
  const fault = limitFault(value, argument);
  if (!fault || !argument.onlyInService?.(value)) return fault;
  const help = `the service takes this value, but provider ${PROVIDER.knownVersion} refuses it; if yours accepts it, waive this finding`;
  return { complaint: fault.complaint, help, isProviderOnly: true };
}

function faultOf(value: unknown, argument: Argument | Block, name: string): Complaint | undefined {
  const isEmptyBlock = argument.type === "block" && Array.isArray(value) && !value[0];
  if (value == null || (isEmptyBlock && argument.required)) {
    return {
      complaint: "but the provider requires it",
      help: `add ${name}`,
      isAboutWholeResource: true,
      isProviderOnly: true,
    };
  }
  if (argument.type !== "block") return valueFault(value, argument);
  const isOne = Array.isArray(value) && (value.length <= 1 || argument.repeats);
  return isOne ? undefined : { complaint: "but must be one block", help: `write ${name} once, as a block` };
}

const entriesBySchema = new WeakMap<Schema, { name: string; argument: Argument | Block }[]>();

function entriesOf(schema: Schema): readonly { name: string; argument: Argument | Block }[] {
  return cached(entriesBySchema, schema, () => Object.entries(schema).map(([name, argument]) => ({ name, argument })));
}

function checkBlock(values: Values, schema: Schema, parent: ArgumentPath, result: SchemaResult): void {
  for (const { name, argument } of entriesOf(schema)) {
    const value = values[name];
    if (value == null && !argument.required) continue;
    if (isUnknown(value)) {
      if (argument.type !== "block" && (argument.oneOf || argument.range)) result.unknown.push(name);
      continue;
    }
    const fault = faultOf(value, argument, name);
    if (fault) result.faults.push({ path: [...parent, name], ...fault });
    else if (argument.type === "block") {
      for (const inner of (value as unknown[]).filter(isRecord))
        checkBlock(inner, argument.of, [...parent, name], result);
    }
  }
}

/** Compares values with the provider's schema and its checks. */
export function checkSchema(values: Values, schema: Schema): SchemaResult {
  const result = { faults: [], unknown: [] };
  checkBlock(values, schema, [], result);
  return result;
}
