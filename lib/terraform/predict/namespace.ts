import type { LazyObject, UnknownValue, Value } from "../eval/value";
import type { StackContext } from "./stack-context";

/** How many values may wait for one another. A longer chain could fill the call stack, so its value is unknown. */
const LONGEST_CHAIN = 200;

/** An object such as `local`, `var` or a resource, whose attributes are evaluated once, when they are asked for. */
export class Namespace implements LazyObject {
  readonly kind = "lazy";
  /** Null while the attribute is being evaluated. */
  private readonly values = new Map<string, Value | null>();

  constructor(
    private readonly context: StackContext,
    /** With the prefix of its module instance. */
    private readonly address: string,
    private readonly evaluate: (name: string) => Value,
  ) {}

  attribute(name: string): Value {
    const known = this.values.get(name);
    if (known) return known;
    if (known === null) return this.refused(name, "refers to itself");
    if (this.context.depth >= LONGEST_CHAIN)
      return this.refused(name, `ends a chain of references that is longer than the limit of ${LONGEST_CHAIN}`);
    this.values.set(name, null);
    this.context.depth++;
    const value = this.evaluate(name);
    this.context.depth--;
    this.values.set(name, value);
    return value;
  }

  whole(): UnknownValue {
    return this.context.values.unknown(this.address, { kind: "resource", name: this.address });
  }

  private refused(name: string, fault: string): Value {
    const address = `${this.address}.${name}`;
    return this.context.values.unknown(address, { kind: "error", name: `${address} ${fault}` });
  }
}
