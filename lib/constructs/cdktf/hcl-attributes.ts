import type { Schema } from "../../service/provider";
import { recordOf, recordsOf, type Values } from "../../model/values";
import { hclValue } from "../../render/hcl";

/** CDKTF puts quotes around any text that holds `${`, so such an expression is made a template. */
function verbatim(value: unknown): Values {
  const text = hclValue(value);
  return { type: "reference", value: text.includes("${") ? `\${${text}}` : text };
}

/** CDKTF merges a user's own `lifecycle` into this, and writes a list of names with quotes unless it is given as text. */
function lifecycleAttributes({ ignore_changes: ignored, ...others }: Values): Values {
  return Array.isArray(ignored) ? { ...others, ignore_changes: `[${ignored.join(", ")}]` } : others;
}

/** A resolved body in the form from which CDKTF writes HCL. */
export function hclAttributes(body: Values, schema: Schema = {}): Values {
  const entries = Object.entries(body).flatMap(([name, value]): [string, unknown][] => {
    const argument = schema[name];
    if (value === undefined) return [];
    if (name === "provider") return [[name, { type: "reference", value }]];
    if (name === "lifecycle") return [[name, lifecycleAttributes(recordOf(value))]];
    if (name === "dynamic") {
      return Object.entries(recordOf(value)).map(([block, dynamic]) => [block, { dynamic: { value: dynamic } }]);
    }
    if (argument?.type !== "block") return [[name, verbatim(value)]];
    const blocks = recordsOf([value].flat()).map((each) => hclAttributes(each, argument.of));
    return [[name, { isBlock: true, type: "list", value: blocks }]];
  });
  return Object.fromEntries(entries);
}
