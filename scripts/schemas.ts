import { createGenerator } from "ts-json-schema-generator";
import { DEFAULTS } from "../lib/model/traits";
import { isRecord, own, recordOf, recordsOf, type Values } from "../lib/model/values";

/** The published schemas, by file name, and the type that each is generated from. */
const PUBLISHED = {
  manifest: { type: "Manifest", path: "lib/render/manifest.ts" },
  config: { type: "Config", path: "lib/model/config.ts" },
  report: { type: "Report", path: "lib/model/finding.ts" },
};

/** Where a prop that has a default elsewhere has none: a group inherits thresholds, and a stranger's topic has no type. */
const WITHOUT_DEFAULTS = ["GroupThresholds", "ExistingTopicSettings"];

/**
 * Writes out each reference to a scalar, and each union of different types as one schema, so that one wrong value
 * gives one error that can name all that is allowed.
 */
function simplify(schema: unknown, definitions: Values): unknown {
  if (Array.isArray(schema)) return schema.map((item) => simplify(item, definitions));
  if (!isRecord(schema)) return schema;
  const resolve = ({ $ref, ...rest }: Values): Values => ({
    ...recordOf(own(definitions, String($ref).split("/").at(-1) ?? "")),
    ...rest,
  });
  const flat = schema.$ref && resolve(schema).type !== "object" ? resolve(schema) : schema;
  const { anyOf, ...rest } = flat;
  const branches = recordsOf(anyOf).map(resolve);
  const merged = anyOf
    ? ({
        ...Object.assign({}, ...branches),
        type: branches.map(({ type }) => type),
        const: undefined,
        ...rest,
      } as Values)
    : rest;
  return Object.fromEntries(Object.entries(merged).map(([key, value]) => [key, simplify(value, definitions)]));
}

function addDefaults(name: string, definition: unknown): void {
  if (WITHOUT_DEFAULTS.includes(name)) return;
  for (const [prop, schema] of Object.entries(recordOf(own(definition, "properties")))) {
    if (Object.hasOwn(DEFAULTS, prop)) recordOf(schema).default = own(DEFAULTS, prop);
    // A threshold is a number or `false`.
    if (String(own(schema, "type")) === "number,boolean") recordOf(schema).not = { const: true };
  }
}

export function generateSchemas(): Map<string, Values> {
  return new Map(
    Object.entries(PUBLISHED).map(([name, { type, path }]) => {
      const generator = createGenerator({
        path,
        type,
        tsconfig: "tsconfig.json",
        skipTypeCheck: true,
        topRef: false,
        encodeRefs: false,
      });
      const raw = generator.createSchema(type) as Values;
      const { definitions, ...root } = simplify(raw, recordOf(raw.definitions)) as Values;
      const text = JSON.stringify([root, definitions]);
      const used = Object.entries(recordOf(definitions)).filter(([key]) => text.includes(`"#/definitions/${key}"`));
      if (name !== "report") for (const [key, definition] of used) addDefaults(key, definition);
      return [name, { title: `rocketmq-iac ${name}`, ...root, definitions: Object.fromEntries(used) }];
    }),
  );
}
