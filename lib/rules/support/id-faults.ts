import { ACCOUNT, ACL, GROUP, INSTANCE, TOPIC, type ResourceType } from "../../model/resource-types";
import { listOf, own, stringOf, valueAt, type ArgumentPath, type Values } from "../../model/values";
import type { Fault } from "./faults";

/** Chinese input methods type full-width commas, semicolons and spaces, which YAML does not take for separators. */
const FULL_WIDTH_SEPARATOR = /[\uFF0C\u3001\uFF1B\u3000]/;
const SEPARATOR = /[,;\s]/;
const PLAIN_ID = /^[\w-]*$/;

const INSTANCE_ID = [["instance_id"]];

/** The arguments in which each string is one id or one IP address range. */
const ID_PATHS: Partial<Record<ResourceType, readonly ArgumentPath[]>> = {
  [INSTANCE]: [
    ["network_info", "vpc_info", "vpc_id"],
    ["network_info", "vpc_info", "vswitch_id"],
    ["network_info", "vpc_info", "vswitches"],
    ["network_info", "vpc_info", "security_group_ids"],
    ["network_info", "internet_info", "ip_whitelist"],
    ["resource_group_id"],
    ["ip_whitelists"],
  ],
  [TOPIC]: INSTANCE_ID,
  [GROUP]: INSTANCE_ID,
  [ACCOUNT]: INSTANCE_ID,
  [ACL]: [...INSTANCE_ID, ["ip_whitelists"]],
};

function faultOf(id: string, path: ArgumentPath): Fault | undefined {
  // Props take strings as text, so an expression written as one would reach the service letter for letter.
  if (id.includes("${")) {
    const help = "use a token in constructs, { variable: NAME } in a manifest, or a single $ in Terraform";
    return { path, complaint: "which is text and not an expression", help };
  }
  const separator = FULL_WIDTH_SEPARATOR.exec(id)?.[0];
  if (separator) {
    const help = "give each value as an item of its own, with an ASCII comma (,) between items";
    return { path, complaint: `but the full-width "${separator}" does not separate values`, help };
  }
  // It is not known whether the service reads a list from the arguments with a plural name.
  const takesOneId = path.at(-1) === "vswitches" || path.at(-1)?.endsWith("_id");
  if (!takesOneId || !SEPARATOR.test(id)) return undefined;
  return { path, complaint: "but an id has no comma or space in it", help: "give one id in each string" };
}

function firstFault(value: unknown, path: ArgumentPath): Fault | undefined {
  if (typeof value === "string") return PLAIN_ID.test(value) ? undefined : faultOf(value, path);
  for (const item of listOf(value)) {
    const fault = firstFault(stringOf(own(item, "vswitch_id") ?? item), path);
    if (fault) return fault;
  }
  return undefined;
}

/** Strings that cannot be one id, such as two ids with a Chinese comma between them. */
export function idFaults(type: ResourceType, values: Values): Fault[] {
  const faults: Fault[] = [];
  for (const path of ID_PATHS[type] ?? []) {
    const fault = firstFault(valueAt(values, path), path);
    if (fault) faults.push(fault);
  }
  return faults;
}
