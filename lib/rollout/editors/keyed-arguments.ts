import { blockOf, keyOf } from "../../model/address";
import type { ArgumentPath } from "../../model/values";
import { cached, only } from "../../support/collections";

/** An argument of a block with `count` or `for_each`, which gets new expressions for some of the keys. */
export class KeyedArgument {
  /** By the key, as HCL writes it. */
  readonly expressions = new Map<string, string>();

  constructor(
    /** Any instance of the block. */
    readonly address: string,
    readonly path: ArgumentPath,
  ) {}

  /** One expression for all keys. Several keys are looked up in a map, since a chain of conditions can get too deep. */
  expression(forOtherKeys: string): string {
    const entries = [...this.expressions];
    const key = keyOf(this.address).startsWith('["') ? "each.key" : "count.index";
    const single = only(entries);
    if (single) return `${key} == ${single[0]} ? ${single[1]} : ${forOtherKeys}`;
    const keys = [...this.expressions.keys()].join(", ");
    const map = entries.map(([name, expression]) => `${name} = ${expression}`).join(", ");
    return `contains([${keys}], ${key}) ? { ${map} }[${key}] : ${forOtherKeys}`;
  }
}

/** Collects the new expressions of single instances, so that each argument of their block is written once. */
export class KeyedArguments {
  private readonly byArgument = new Map<string, KeyedArgument>();

  set(address: string, path: ArgumentPath, expression: string): void {
    const argument = cached(
      this.byArgument,
      `${blockOf(address)} ${path.join(".")}`,
      () => new KeyedArgument(address, path),
    );
    argument.expressions.set(keyOf(address).slice(1, -1), expression);
  }

  /** Returns those that were collected, and forgets them. */
  takeAll(): KeyedArgument[] {
    const all = [...this.byArgument.values()];
    this.byArgument.clear();
    return all;
  }
}
