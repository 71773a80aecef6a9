import Ajv from "ajv";
import standaloneCode from "ajv/dist/standalone";
import { transformSync } from "esbuild";
import { readFileSync } from "node:fs";
import { own, recordOf, stringsOf, type Values } from "../lib/model/values";
import type { PropsKind } from "../lib/render/props";

const MEMBERS = ["topics", "existingTopics", "consumerGroups", "producers", "accounts"];

/** Each construct's props: a definition of the manifest's, less the keys that props lack or that hold constructs. */
const PROPS: Readonly<Record<PropsKind, readonly [definition: string, ...without: string[]]>> = {
  instance: ["ManifestInstance", ...MEMBERS],
  existingInstance: ["ManifestExistingInstance", ...MEMBERS],
  topic: ["ManifestTopic", "deadLetterQueue"],
  existingTopic: ["ExistingTopicSettings"],
  group: ["ManifestGroup", "deadLetter"],
  producer: ["ProducerTraits"],
  account: ["ManifestAccount", "grantPublish", "grantConsume"],
  waiver: ["Waiver"],
  approval: ["Approval"],
};

function published(name: string): Values {
  return JSON.parse(readFileSync(`schemas/${name}.schema.json`, "utf8")) as Values;
}

function propsSchemas(definitions: unknown): Record<string, Values> {
  const entries = Object.entries(PROPS).map(([kind, [name, ...without]]): [string, Values] => {
    const { properties, required, ...rest } = recordOf(own(definitions, name));
    const kept = Object.entries(recordOf(properties)).filter(([key]) => !without.includes(key));
    return [
      kind,
      {
        ...rest,
        properties: Object.fromEntries(kept),
        required: stringsOf(required).filter((key) => !without.includes(key)),
      },
    ];
  });
  return Object.fromEntries(entries);
}

/** Each schema is exported under its name, and may refer to the definitions. */
function compile(schemas: Record<string, Values>, definitions: unknown): string {
  const ajv = new Ajv({
    allErrors: true,
    verbose: true,
    messages: false,
    allowUnionTypes: true,
    inlineRefs: false,
    code: { source: true },
  });
  ajv.addSchema({ definitions: { ...recordOf(definitions), ...schemas } }, "all");
  const code = standaloneCode(
    ajv,
    Object.fromEntries(Object.keys(schemas).map((name) => [name, `all#/definitions/${name}`])),
  );
  return transformSync(code, { minify: true, format: "cjs" }).code;
}

/** Ajv's validators as plain modules, by file name, so that no schema is compiled at start-up. */
export function compileValidators(): Record<string, string> {
  const { definitions, ...manifest } = published("manifest");
  const { definitions: configDefinitions, ...config } = published("config");
  return {
    "validate-manifest": compile({ manifest }, definitions),
    "validate-config": compile({ config }, configDefinitions),
    "validate-props": compile(propsSchemas(definitions), definitions),
  };
}
