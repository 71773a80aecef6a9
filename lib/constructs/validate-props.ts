import { validators } from "../io/lazy-modules";
import { mistakeOf } from "../io/schema-messages";
import type { Naming } from "../render/declarations";
import type { PropsKind } from "../render/props";
import { Token } from "./cdktf/framework";
import { RocketMqError, type Place } from "./errors";

/** Validates props against the manifest's schema. A token may stand for anything. */
export function assertProps(construct: Place, kind: PropsKind, props: object): void {
  const validate = validators.props<PropsKind>()[kind];
  if (validate(props)) return;
  const faults = (validate.errors ?? [])
    .filter(({ data }) => !Token.isUnresolved(data))
    .map(mistakeOf)
    .map(({ message, help }) => `${message} (${help})`);
  if (faults.length > 0) throw new RocketMqError(construct, ...new Set(faults));
}

export function namingOf(construct: Place, name: string, key: string | undefined): Naming {
  if (typeof name !== "string") throw new RocketMqError(construct, "its name must be a string");
  if (Token.isUnresolved(key ?? name)) {
    throw new RocketMqError(
      construct,
      "a name that is a token needs a key: plain text from which its Terraform address is made",
    );
  }
  return { name, key: key ?? name };
}
