import { own, type ArgumentPath } from "../model/values";

/** A scalar, or those of a list or of `vswitches` blocks. Undefined if any is a secret, unknown or no scalar. */
export function plainItems(value: unknown, path: ArgumentPath, secrets: ReadonlySet<string>): unknown[] | undefined {
  const items = [value].flat().map((item) => own(item, "vswitch_id") ?? item);
  const isPlain = (item: unknown): boolean => typeof item !== "object" && !secrets.has(item as string);
  return items.every(isPlain) && !path.includes("storage_secret_key") ? items : undefined;
}
