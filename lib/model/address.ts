/** An instance key in a Terraform address: `[0]` or `["name"]`. */
export const KEY = String.raw`\[(?:\d+|"(?:[^"\\]|\\.)*")\]`;
const ANY_KEY = new RegExp(KEY, "g");
const LAST_KEY = new RegExp(`${KEY}$`);
const MODULE_STEP = new RegExp(String.raw`module\.[^.[]+(?:${KEY})?\.`, "gy");
const MODULE_STEPS = new RegExp(`^(?:${MODULE_STEP.source})+`);

/** The address without any key, as a state records a dependency. */
export function blockOf(address: string): string {
  return address.includes("[") ? address.replace(ANY_KEY, "") : address;
}

/** The resource's own key with its brackets, or "". */
export function keyOf(address: string): string {
  return address.endsWith("]") ? (LAST_KEY.exec(address)?.[0] ?? "") : "";
}

/** A quoted string that Terraform reads as text, even if it holds `${` or `%{`. */
export function terraformString(text: string): string {
  const quoted = JSON.stringify(text);
  return text.includes("{") ? quoted.replace(/([$%])\{/g, "$1$1{") : quoted;
}

export function formatKey(key: string | number | undefined): string {
  if (key === undefined) return "";
  return `[${typeof key === "string" ? terraformString(key) : key}]`;
}

/** The module instances around a resource, outermost first, each ending in a dot. */
export function moduleSteps(address: string): string[] {
  return address.startsWith("module.") ? (address.match(MODULE_STEP) ?? []) : [];
}

/** The prefix that the resource's module instance gives its address, or "". */
export function moduleOf(address: string): string {
  return address.startsWith("module.") ? (MODULE_STEPS.exec(address)?.[0] ?? "") : "";
}

/** The address as it is written inside its own module. */
export function localAddress(address: string): string {
  return address.slice(moduleOf(address).length);
}

/** Terraform draws no direct edge between two instances of one module. */
export function areInSiblingModules(a: string, b: string): boolean {
  const moduleA = moduleOf(a);
  const moduleB = moduleOf(b);
  return moduleA !== moduleB && blockOf(moduleA) === blockOf(moduleB);
}

/** Whether the address is the given module, block or instance, or lies inside it. */
export function isWithin(address: string, container: string): boolean {
  return address.startsWith(container) && [undefined, ".", "["].includes(address[container.length]);
}

/** The address without its last key. Those of its modules stay. */
export function withoutKey(address: string): string {
  return address.slice(0, address.length - keyOf(address).length);
}

/** The lines of a `moved` block in HCL. */
export function movedBlockLines(from: string, to: string): string[] {
  return ["moved {", `  from = ${from}`, `  to   = ${to}`, "}"];
}

/** The address that findings and waivers use for something that is not a Terraform resource here. */
export const placeholderAddress = {
  instance: (key: string): string => `instance.${key}`,
  member: (kind: "topic" | "group" | "producer", instanceKey: string, name: string): string =>
    `${kind}.${instanceKey}.${name}`,
  listEntry: (list: "waivers" | "approvals", index: number): string => `${list}[${index}]`,
};
