import { convert } from "../convert";
import { STEPS_PER_CONVERTED_VALUE } from "../limits";
import { marked, withMarks } from "../marks";
import { ANY, BOOL, NUMBER, STRING } from "../types";
import type { Type, Value } from "../value";
import { sizeOf } from "../values";
import { anything, fixed, MOVES_ITEMS, type CallContext, type Functions, type TerraformFunction } from "./define";

export function conversionFunctions(): Functions {
  return {
    tostring: conversionTo(STRING),
    tonumber: conversionTo(NUMBER),
    tobool: conversionTo(BOOL),
    tolist: conversionTo({ kind: "list", item: ANY }),
    toset: conversionTo({ kind: "set", item: ANY }),
    tomap: conversionTo({ kind: "map", item: ANY }),
    sensitive: fixed([anything], (value) => marked(value, { isSensitive: true }), { reads: "one item" }),
    nonsensitive: fixed([anything], (value) => withMarks(value, { ...value.marks, isSensitive: false }), {
      reads: "one item",
      setsMarks: true,
    }),
  };
}

function conversionTo(type: Type): TerraformFunction {
  const run = (value: Value, { evaluation }: CallContext): Value => {
    evaluation.spend(sizeOf(value) * STEPS_PER_CONVERTED_VALUE);
    return convert(value, type);
  };
  return fixed([anything], run, MOVES_ITEMS);
}
