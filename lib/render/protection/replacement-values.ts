import { isZero, own, valueAt, type Values } from "../../model/values";
import { leavesOf, schemaOf, type Leaf } from "../../service/provider";
import type { DeclaredResource } from "./declared-stack";

/** How the values of some arguments begin, which tells what an approval means when the argument is a variable. */
const PREFIX_BY_ARGUMENT: Readonly<Record<string, string>> = {
  msg_process_spec: "rmq.",
  vpc_id: "vpc-",
  security_group_ids: "sg-",
  vswitch_id: "vsw-",
  vswitches: "vsw-",
};

/** A finding prints "new instance_id" for these, never the value. */
const NEVER_PRINTED = ["instance_id", "storage_secret_key"];

function isTypicalOf({ path, argument }: Leaf, word: string): boolean {
  if (argument.type !== "block" && argument.oneOf) return argument.oneOf.includes(word);
  const prefix = own(PREFIX_BY_ARGUMENT, path.at(-1) ?? "");
  return prefix !== undefined && word.startsWith(prefix);
}

/** The value as a finding prints it, or undefined when only a plan has it. */
function literalOf(body: Values, { path }: Leaf): string | undefined {
  if (valueAt(body, [...path.slice(0, -1), "dynamic", ...path.slice(-1)]) !== undefined) return undefined;
  const value = valueAt(body, path);
  if (isZero(value)) return "unset";
  const text = [value]
    .flat()
    .map((item) => own(item, "vswitch_id") ?? item)
    .join(" ");
  return text.includes("${") ? undefined : text;
}

/** Whether one item of an approval's `to` can be the new value of this argument. */
function canChangeTo(body: Values, leaf: Leaf, word: string, leaves: readonly Leaf[]): boolean {
  const { path, argument } = leaf;
  const name = path.at(-1) ?? "";
  if (word === "unset" && (argument.computed || argument.required)) return false;
  const literal = literalOf(body, leaf);
  if (literal !== "unset" && NEVER_PRINTED.includes(name)) return word === `new ${name}`;
  if (literal !== undefined) return word === literal;
  if (word.startsWith("new ")) return word === `new ${name}`;
  const hasFixedValues = argument.type !== "block" && argument.oneOf !== undefined;
  if (isTypicalOf(leaf, word)) return true;
  return !hasFixedValues && !leaves.some((other) => isTypicalOf(other, word));
}

/**
 * Whether the resource declares what a replacement approval's `to` says: the new value of each argument that
 * changes, in the provider's order. "forced" is a replacement with no such change.
 */
export function declaresValues({ type, body }: DeclaredResource, to: string): boolean {
  if (to === "forced") return true;
  // A topic with another name is a deletion, not a replacement.
  const leaves = leavesOf(schemaOf(type)).filter(({ path, argument }) => argument.replaces && path[0] !== "topic_name");
  const words = to.split(", ");
  let matched = 0;
  for (const leaf of leaves) {
    const word = words[matched];
    if (word !== undefined && canChangeTo(body, leaf, word, leaves)) matched++;
  }
  return matched === words.length;
}
