import { convert } from "../convert";
import { marked, withMarks } from "../marks";
import { ANY, BOOL, NUMBER, STRING } from "../types";
import type { Type } from "../value";
import { anything, fixed, MOVES_ITEMS, type Functions, type TerraformFunction } from "./define";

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
  return fixed(
    [anything],
    (value, { evaluation }) => {
      if (value.kind === "unknown") evaluation.doubt();
      return convert(value, type);
    },
    MOVES_ITEMS,
  );
}
