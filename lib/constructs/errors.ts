import type { IConstruct } from "constructs";
import { KeyClash } from "../render/blueprint";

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

/** Adds the construct's path to the error of two things that would get one address. */
export function catchingKeyClash<T>(construct: Place, declare: () => T): T {
  try {
    return declare();
  } catch (error) {
    throw error instanceof KeyClash ? new RocketMqError(construct, error.message) : error;
  }
}
