import { META, RESOURCE_SCHEMAS } from "./engine";

function fitsType(value: any, type: any): boolean {
  if (typeof value === "string" && value.includes("${")) return true;
  if (typeof type === "string") return typeof value === (type === "bool" ? "boolean" : type);
  return (type[0] === "map") !== Array.isArray(value) && Object.values(value).every((item) => fitsType(item, type[1]));
}

function misfitsOf(body: any, { attributes = {}, block_types = {} }: any, path: string): string[] {
  const missing = [
    ...Object.keys(attributes).filter((name) => attributes[name].required),
    ...Object.keys(block_types).filter((name) => block_types[name].min_items),
  ].filter((name) => body[name] === undefined);
  const wrong = Object.entries<any>(body).flatMap(([name, value]) => {
    const [attribute, block] = [attributes[name], block_types[name]];
    if (META.includes(name)) return [];
    if (attribute)
      return (attribute.optional || attribute.required) && fitsType(value, attribute.type)
        ? []
        : [`${path}.${name} does not fit`];
    if (!block || [value].flat().length > (block.max_items ?? Infinity)) return [`${path}.${name} is not allowed`];
    return [value].flat().flatMap((inner) => misfitsOf(inner, block.block, `${path}.${name}`));
  });
  return [...missing.map((name) => `${path}.${name} is missing`), ...wrong];
}

/** Every way in which the alicloud resources of a document break the provider's schema. */
export function providerMisfits(document: any) {
  return Object.entries<any>(document.resource)
    .filter(([type]) => type !== "terraform_data")
    .flatMap(([type, named]) =>
      Object.entries(named).flatMap(([name, body]) => misfitsOf(body, RESOURCE_SCHEMAS[type].block, `${type}.${name}`)),
    );
}
