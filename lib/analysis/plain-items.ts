import { own, type ArgumentPath } from "../model/values";

/** The values to print for a scalar, a list or `vswitches` blocks. Undefined if any is a secret, unknown or an object. */
export function plainItems(value: unknown, path: ArgumentPath, secrets: ReadonlySet<string>): unknown[] | undefined {
  const items = [value].flat().map((item) => own(item, "vswitch_id") ?? item);
  const isPlain = (item: unknown): boolean => typeof item !== "object" && !secrets.has(item as string);
  return items.every(isPlain) && !path.includes("storage_secret_key") ? items : undefined;
}
