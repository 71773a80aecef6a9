import type { IConstruct } from "constructs";
import { validators } from "../io/lazy-modules";
import { mistakeOf } from "../io/schema-messages";
import { KeyClash } from "../render/blueprint";
import type { Naming } from "../render/declarations";
import type { PropsKind } from "../render/props";
import { Token } from "./cdktf/framework";

/** A construct, or the place of one that is being made. */
export interface Place {
  readonly node: { readonly path: string };
}

export class FutureConstruct implements Place {
  constructor(
    private readonly scope: IConstruct,
    private readonly id: string,
  ) {}

  get node(): Place["node"] {
    return { path: `${this.scope.node.path}/${this.id}` };
  }
}

/** A construct was given something impossible. The message begins with the construct's path. */
export class RocketMqError extends Error {
  override readonly name = "RocketMqError";

  constructor(construct: Place, ...faults: string[]) {
    super(`[${construct.node.path}] ${faults.join("\n  ")}`);
  }
}

/** For findings, which have their own positions and would be hard to see above a stack trace. */
export function withoutTrace(message: string): Error {
  const error = new Error(message);
  return Object.assign(error, { stack: `RocketMqError: ${message}`, name: "RocketMqError" });
}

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

/** Adds the construct's path to the error of two things that would get one address. */
export function catchingKeyClash<T>(construct: Place, declare: () => T): T {
  try {
    return declare();
  } catch (error) {
    throw error instanceof KeyClash ? new RocketMqError(construct, error.message) : error;
  }
}
