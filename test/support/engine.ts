// A stand-in for Terraform, for configurations whose only expressions are references. It shares no code with lib.
import providerSchema from "../fixtures/provider-schema.json";

export const RESOURCE_SCHEMAS: Record<string, any> =
  providerSchema.provider_schemas["registry.terraform.io/aliyun/alicloud"].resource_schemas;

const REFERENCE = /(?<!\$)\$\{((?:data\.)?\w+\.[\w-]+)(?:\.(\w+))?\}/g;
export const META = ["//", "lifecycle", "depends_on", "provider"];
const ZEROS: Record<string, unknown> = { string: "", number: 0, bool: false };
const DEFAULTS: Record<string, unknown> = { enabled: true };
const UNKNOWN = "\0unknown";

const mapValues = (object: any, change: (value: any, key: string) => any) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value, key)]));
const deep = (value: any, change: (text: string) => any): any =>
  typeof value === "string"
    ? change(value)
    : Array.isArray(value)
      ? value.map((item) => deep(item, change))
      : value && typeof value === "object"
        ? mapValues(value, (item) => deep(item, change))
        : value;

function blocksOf(document: any) {
  return Object.entries<any>(document.resource ?? {}).flatMap(([type, named]) =>
    Object.entries<any>(named).map(([name, body]) => ({ type, name, address: `${type}.${name}`, body })),
  );
}

/** Blocks become lists, and with `zeros` what is omitted is read back as the provider does. */
function shaped(body: any, block: any, zeros: boolean): any {
  if (!block) return Object.fromEntries(Object.entries(body).filter(([name]) => !META.includes(name)));
  return {
    ...mapValues(
      block.attributes ?? {},
      ({ type }, name) => body[name] ?? DEFAULTS[name] ?? (zeros ? ZEROS[type] : undefined) ?? null,
    ),
    ...mapValues(block.block_types ?? {}, (inner, name) =>
      [body[name] ?? []].flat().map((each: any) => shaped(each, inner.block, zeros)),
    ),
  };
}

function evaluate(document: any, isApplied: boolean) {
  const blocks = new Map(blocksOf(document).map((block) => [block.address, block]));
  const done = new Map<string, { values: any; dependencies: Set<string> }>();
  const resolve = (address: string): { values: any; dependencies: Set<string> } => {
    if (done.has(address)) return done.get(address) as never;
    const { type, name, body } = blocks.get(address) as any;
    const dependencies = new Set<string>();
    const use = (other: string) => {
      for (const each of [other, ...resolve(other).dependencies]) dependencies.add(each);
      return resolve(other).values;
    };
    (body.depends_on ?? []).forEach(use);
    const interpolate = (text: string) =>
      text
        .replace(REFERENCE, (_, other, attribute) =>
          blocks.has(other) ? use(other)[attribute] : `value-of-${other.slice(4)}`,
        )
        .replace(/([$%])\1\{/g, "$1{");
    const values = deep(shaped(body, RESOURCE_SCHEMAS[type]?.block, isApplied), interpolate);
    const member = values.topic_name ?? values.consumer_group_id ?? values.username;
    values.id = !isApplied
      ? UNKNOWN
      : member
        ? `${values.instance_id}:${member}`
        : `${type.includes("rocketmq") ? "rmq" : "id"}-${name}`;
    done.set(address, { values, dependencies });
    return { values, dependencies };
  };
  return [...blocks.values()].map((block) => ({ ...block, ...resolve(block.address) }));
}

/** The raw state that applying the configuration leaves. */
export function stateOf(document: any) {
  const resources = evaluate(document, true);
  const flagged = resources
    .filter(({ body }) => body.lifecycle?.create_before_destroy)
    .flatMap(({ address, dependencies }) => [address, ...dependencies]);
  return {
    version: 4,
    terraform_version: "1.15.5",
    serial: 1,
    lineage: "0b4a5a0e-0000-4000-8000-000000000000",
    outputs: {},
    resources: resources.map(({ type, name, address, values, dependencies }) => ({
      mode: "managed",
      type,
      name,
      provider:
        type === "terraform_data"
          ? 'provider["terraform.io/builtin/terraform"]'
          : 'provider["registry.terraform.io/aliyun/alicloud"]',
      instances: [
        {
          schema_version: 0,
          attributes:
            type === "terraform_data" ? { id: values.id, input: { value: values.input, type: "dynamic" } } : values,
          dependencies: [...dependencies],
          create_before_destroy: flagged.includes(address) || undefined,
        } as any,
      ],
    })),
  };
}

function expressionsOf(body: any, block: any): any {
  const entries = Object.entries<any>(body).filter(([name]) => !META.includes(name));
  const expression = (value: any) => {
    const references = [...JSON.stringify(value).matchAll(REFERENCE)].flatMap(([, address, attribute]) =>
      attribute ? [`${address}.${attribute}`, address] : [address],
    );
    return references.length > 0 ? { references } : { constant_value: value };
  };
  return mapValues(Object.fromEntries(entries), (value, name) =>
    block?.block_types?.[name]
      ? [value].flat().map((each) => expressionsOf(each, block.block_types[name].block))
      : expression(value),
  );
}

/** The plan that creates everything in the configuration. */
export function firstPlanOf(document: any) {
  const resources = evaluate(document, false);
  const head = ({ address, type, name }: any) => ({ address, mode: "managed", type, name });
  const change = (resource: any) => ({
    actions: ["create"],
    before: null,
    after: deep(resource.values, (text) => (text.includes(UNKNOWN) ? undefined : text)),
    after_unknown: JSON.parse(
      JSON.stringify(
        deep(resource.values, (text) => (text.includes(UNKNOWN) ? UNKNOWN : false)),
        (_, value) => (typeof value === "object" ? (value ?? false) : value === UNKNOWN),
      ),
    ),
    after_sensitive: resource.body.password?.includes("var.") ? { password: true } : {},
  });
  const configured = resources.map((resource) => ({
    ...head(resource),
    expressions: expressionsOf(resource.body, RESOURCE_SCHEMAS[resource.type]?.block),
    depends_on: resource.body.depends_on,
  }));
  return JSON.parse(
    JSON.stringify({
      format_version: "1.2",
      planned_values: {},
      resource_changes: resources.map((resource) => ({ ...head(resource), change: change(resource) })),
      configuration: { root_module: { resources: configured } },
    }),
  );
}
